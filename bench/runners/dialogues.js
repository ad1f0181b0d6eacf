import { installPackages, versionOf } from '../lib/install.js'
import { timed } from '../lib/process.js'
import { Project } from '../lib/project.js'
import { runVitest, VITEST } from './vitest.js'

// Each peer has all its cases in one file, which is its quickest way. It waits for the last line and then reads it, so
// that the case that is made to fail does not wait for a timeout.

const tuiTest = (wizard, cases) => `import { expect, Shell, test } from '@microsoft/tui-test'

// Given a program in place of a shell, it waits five seconds before each test for that program to exit.
test.use({ shell: Shell.Bash })
for (const { name, typed, downs, result } of ${cases}) {
  test(name, async ({ terminal }) => {
    terminal.submit(JSON.stringify(process.execPath) + ' ' + JSON.stringify(${wizard}))
    await expect(terminal.getByText('Project name')).toBeVisible()
    terminal.submit(typed)
    await expect(terminal.getByText('Pick a color')).toBeVisible()
    if (downs > 0) terminal.keyDown(downs)
    terminal.submit()
    await expect(terminal.getByText('Install now')).toBeVisible()
    terminal.submit()
    await expect(terminal.getByText('Created')).toBeVisible()
    expect(terminal.getBuffer().map((row) => row.join('')).join('\\n')).toContain(result)
  })
}
`

const tuistory = (wizard, cases) => `import { launchTerminal } from 'tuistory'
import { test } from 'vitest'

for (const { name, typed, downs, result } of ${cases}) {
  test(name, { timeout: 60_000 }, async ({ expect, onTestFinished }) => {
    const session = await launchTerminal({ command: process.execPath, args: [${wizard}] })
    onTestFinished(() => session.close())
    await session.waitForText('Project name')
    await session.type(typed)
    await session.press('enter')
    await session.waitForText('Pick a color')
    for (let count = 0; count < downs; count++) await session.press('down')
    await session.press('enter')
    await session.waitForText('Install now')
    await session.press('enter')
    expect(await session.waitForText('Created')).toContain(result)
  })
}
`

const testingLibrary = (test) => (wizard, cases) =>
  `import { configure, render } from 'cli-testing-library'
import { test } from 'vitest'

configure({ asyncUtilTimeout: 30_000 })
for (const { name, typed, downs, result } of ${cases}) {
  ${test}(name, { timeout: 60_000 }, async ({ expect }) => {
    const { findByText, getStdallStr, userEvent } = await render(process.execPath, [${wizard}])
    await findByText('Project name')
    userEvent.keyboard(typed + '[Enter]')
    await findByText('Pick a color')
    userEvent.keyboard('[ArrowDown]'.repeat(downs) + '[Enter]')
    await findByText('Install now')
    userEvent.keyboard('[Enter]')
    await findByText('Created')
    expect(getStdallStr()).toContain(result)
  })
}
`

async function runTuiTest(project) {
  const command = [process.execPath, 'node_modules/@microsoft/tui-test/index.js']
  const result = await timed(command, { cwd: project.root })
  const ends = [...result.output.matchAll(/([✔✘]).* › (dialogue\d+)/g)]
  return { ...result, verdicts: new Map(ends.map(([, mark, name]) => [name, mark === '✔' ? 'pass' : 'fail'])) }
}

const inVitest = (project) => runVitest(project, [...VITEST, 'run'], { nameOf: (_, { title }) => title })

/** For a peer that takes more than a minute, nearly all of it in fixed pauses. */
function once(run) {
  let result
  return (project) => (result ??= run(project))
}

const LIBRARY = { name: 'cli-testing-library', version: 3, run: inVitest }
const PEERS = [
  { id: 'tui-test', name: '@microsoft/tui-test', version: 'latest', file: tuiTest, run: runTuiTest },
  { id: 'tuistory', name: 'tuistory', version: 'latest', file: tuistory, run: once(inVitest), note: ', one run' },
  { id: 'cli-testing-library', ...LIBRARY, file: testingLibrary('test'), note: ', on pipes' },
  {
    id: 'cli-testing-library-tuned',
    ...LIBRARY,
    file: testingLibrary('test.concurrent'),
    note: ', on pipes, `test.concurrent`',
  },
]

/** `cases` are `{ name, typed, downs, result }`. The `targets` are for the peers at their defaults. */
export async function dialoguePeers(bench, wizard, cases, targets) {
  const peers = []
  for (const { id, name, version, file, run, note = '' } of PEERS.filter((peer) => bench.peers.includes(peer.id))) {
    const install = await installPackages([`${name}@${version}`])
    const project = new Project([bench.install, install], {
      'dialogues.test.js': file(JSON.stringify(wizard), JSON.stringify(cases)),
    })
    const label = `${name} ${versionOf(install, name)}${note}`
    peers.push({ id, label, run: () => run(project), ...(!id.endsWith('-tuned') && targets) })
  }
  return peers
}
