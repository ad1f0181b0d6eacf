import fs from 'node:fs'
import { execa } from 'execa'
import { expect, test } from 'vitest'
import { emulator, testFile } from '../packages/craftos/test/support.ts'
import { configFor, Project } from './support/project.ts'

const TXTAR = "# DESCRIPTION: café\ntool é\nstdout '^é$'\nexec pwd -P\nstdout ^${WORK@R}$\nexists 'é f'\n-- é f --\nx\n"
const SH = '#!/bin/sh\n# DESCRIPTION: café\n# EXPECT_OUTPUT: é\ntool é\n'
const LUA = `-- été\n${testFile("t.test('café', function() assert(require('/apis/m') == [[é\nx]]) end)")}`
const SPEC = "-- été\nit('café', function() expect(require('/apis/m')):eq([[é\nx]]) end)\n"
/** It passes through a launcher's line of shell. */
const TITLE = `'"\\$a\`b\``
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
    [`my tests/${form} é.lua`, save(LUA)],
  ])
  scripts.push(['my tests/all é_spec.lua', FORMS.bom(FORMS.crlf(FORMS.unterminated(SPEC)))])
  const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le')
  const project = new Project(
    {
      ...Object.fromEntries(scripts),
      'vitest.config.js': configFor({
        bin: { tool: "it's $a/tool", titled: { entry: "it's $a/titled.ts", nodeArgs: [`--title=${TITLE}`] } },
        sh: { timeout: 60_000 },
        craftos: { executable: emulator, include: ['*.lua', 'my tests/*.lua'], timeout: 0, watchdog: 60_000 },
      }),
      "it's $a/titled.ts": 'console.log(process.title as string)\n',
      'launcher.sh': `# EXPECT_OUTPUT: ${TITLE}\ntitled\n`,
      'apis/m.lua': FORMS.crlf('return [[é\nx]]'),
      "it's $a/tool": '#!/bin/sh\necho "$@"\n',
      'line-ends.txtar': 'exec echo x\ncmp stdout want\n-- want --\nx\r\n',
      'utf16.txtar': utf16(TXTAR),
      'utf16.sh': utf16(SH),
      'utf16.lua': utf16(LUA),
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
  expect(run.case('launcher.sh')).toMatchObject({ status: 'passed', message: '' })
  for (const file of ['utf16.txtar', 'utf16.sh', 'utf16.lua'])
    expect(run.files[file].message).toContain('saved as UTF-16')
})

test('a script past the size limit is refused by name', async () => {
  const huge = { 'huge.txtar': 'exec true\n-- f --\n', 'huge.sh': SH, 'tests/huge.lua': LUA }
  const project = Project.with({ craftos: { executable: emulator } }, huge)
  for (const file of Object.keys(huge)) fs.truncateSync(project.path(file), 129 * 1024 * 1024)
  // The default reporter would read each file for a code frame.
  await project.vitest(['run', '--reporter=json', '--outputFile=report.json'])
  const { testResults } = JSON.parse(project.read('report.json'))
  const refused = { status: 'failed', message: expect.stringContaining('over the limit of 128 MiB') }
  expect(testResults).toMatchObject([refused, refused, refused])
})
