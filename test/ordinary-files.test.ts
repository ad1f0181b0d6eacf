import fs from 'node:fs'
import { execa } from 'execa'
import { expect, test } from 'vitest'
import { configFor, Project } from './support/project.ts'

const TXTAR = "# DESCRIPTION: café\ntool é\nstdout '^é$'\nexec pwd -P\nstdout ^${WORK@R}$\nexists 'é f'\n-- é f --\nx\n"
const SH = '#!/bin/sh\n# DESCRIPTION: café\n# EXPECT_OUTPUT: é\ntool é\n'
const FORMS = {
  clean: (text) => text,
  bom: (text) => `\ufeff${text}`,
  crlf: (text) => text.replaceAll('\n', '\r\n'),
  unterminated: (text) => text.trimEnd(),
}

test('files as people save them, in a read-only project at an awkward path, with a linked TMPDIR', async () => {
  const scripts = Object.entries(FORMS).flatMap(([form, save]) => [
    [`my tests/${form} é.txtar`, save(TXTAR)],
    [`my tests/${form} é.sh`, save(SH)],
  ])
  const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le')
  const project = new Project(
    {
      ...Object.fromEntries(scripts),
      'vitest.config.js': configFor({ bin: { tool: "it's $a/tool" } }),
      "it's $a/tool": '#!/bin/sh\necho "$@"\n',
      'line-ends.txtar': FORMS.crlf('exec echo x\ncmp stdout want\n-- want --\nx\n'),
      'utf16.txtar': utf16(TXTAR),
      'utf16.sh': utf16(SH),
    },
    { name: "Zoë's project (1) [old] `x` ${y}" },
  )
  fs.mkdirSync(`${project.tmp}/real é 'x'`)
  fs.symlinkSync("real é 'x'", `${project.tmp}/link`)
  await execa('chmod', ['-R', 'a-w', project.root])
  const run = await project.run(['--configLoader=native'], { env: { TMPDIR: `${project.tmp}/link` } })

  for (const [file] of scripts)
    expect(run.case(file), file).toMatchObject({ name: 'café', status: 'passed', message: '' })
  expect(run.case('line-ends.txtar').message).toContain('only line ends differ')
  for (const file of ['utf16.txtar', 'utf16.sh']) expect(run.files[file].message).toContain('saved as UTF-16')
})

test('a script past the size limit is refused by name', async () => {
  const project = Project.with({}, { 'huge.txtar': 'exec true\n-- f --\n' })
  fs.truncateSync(project.path('huge.txtar'), 129 * 1024 * 1024)
  expect((await project.run()).files['huge.txtar']).toMatchObject({
    status: 'failed',
    message: expect.stringContaining('over the limit of 128 MiB'),
  })
})
