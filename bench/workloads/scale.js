import { growth } from '../lib/growth.js'
import { Project } from '../lib/project.js'
import { times } from '../lib/random.js'
import { configFor, VITEST } from '../runners/vitest.js'

const LINE = `${'0123456789'.repeat(5).slice(1)}\n`
const bytes = (count) => LINE.repeat(Math.ceil(count / LINE.length))
const numbered = (count, word) => times(count, (index) => `${word} ${index}\n`).join('')

export default async function scale(bench) {
  const row = (name, size, scripts, outcome) => ({
    name,
    sizes: size ? [bench.scaled(size / 10), bench.scaled(size)] : [1],
    prepare(count) {
      const files = [scripts(count)].flat().map((text, index) => [`suite/${index}.txtar`, text])
      const config = configFor({ txtar: { timeout: 600_000 } })
      const project = new Project([bench.install], { 'vitest.config.js': config, ...Object.fromEntries(files) })
      return { project, command: [...VITEST, 'run'], shows: `Tests +${files.length} passed`, ...outcome }
    },
  })
  const output = (count) => `exec sh -c 'yes ${LINE.trim()} | head -c ${count}; echo; echo the end'`
  await growth(bench, 'Scale: each against a tenth of its size, so growth up to 10× is linear', [
    row('Start-up: one script of one line', 0, () => 'exists .\n'),
    row('Scripts', 5000, (count) => times(count, (index) => `exec echo ${index}\nstdout ^${index}$\n`)),
    row('Lines in a script, one in ten a program', 10_000, (count) =>
      times(count, (index) => (index % 10 === 0 ? `exec echo ${index}\n` : `stdout ^${index - (index % 10)}$\n`)).join(
        '',
      ),
    ),
    row('Bytes in a section', 50e6, (count) => `exec cat big\ncmp stdout big\n-- big --\n${bytes(count)}`),
    row(
      'Bytes of output, with a pattern and a `cmp`',
      100e6,
      (count) => `${output(count)}\nstdout '^the e[a-z]+$'\ncp stdout copy\ncmp stdout copy\n`,
    ),
    row(
      'Bytes of output, with a pattern that has no literal',
      100e6,
      (count) => `${output(count)}\nstdout '^[a-z]+\\s[a-z]+$'\n`,
    ),
    row(
      'Lines in a diff of two wholly different texts',
      200_000,
      (count) => `cmp a b\n-- a --\n${numbered(count, 'left')}-- b --\n${numbered(count, 'right')}`,
      { status: 1, shows: /differ/ },
    ),
    row('`yes`, to its failure', 0, () => 'exec yes\n', { status: 1, shows: /MiB/ }),
  ])
}
