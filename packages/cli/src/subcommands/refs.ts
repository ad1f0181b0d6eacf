import { scriptProjects } from '@testscript/plugin'
import { relativePath, statOf } from '@testscript/runtime/files'
import { showControls } from '@testscript/runtime/text'
import { clauseOf, compareClauses } from '@testscript/sh'
import type { TestModule } from 'vitest/node'
import { BadUsage, readArguments, READING_FLAGS, refuseFlags } from '../flags.ts'
import { resultsOf } from '../reporters/results.ts'
import { type RunRequest, toRequest, withVitest } from '../request.ts'
import { start } from '../run.ts'

interface Test {
  file: string
  name: string
  reference: string
  shell?: string
  /** Whether the shell did what the clause says, so XFAIL does not count and XPASS does. */
  conforms?: boolean
}

interface Tally {
  passed: number
  total: number
}

interface Clause {
  clause: string
  tests: Test[]
}

type Output = 'text' | 'markdown' | 'json'

/** Lists tests by the clause that they pin or, with `--shell`, runs them and tabulates the passes. */
export async function refs(argv: string[]): Promise<number | undefined> {
  const { flags, rest } = readArguments(argv)
  if (flags.has('json') && flags.has('markdown')) throw new BadUsage('choose --json or --markdown')
  const output = flags.has('json') ? 'json' : flags.has('markdown') ? 'markdown' : 'text'
  const [first = ''] = rest
  const isClause = /^\d+(\.\d+)*\.?( |$)/.test(first) || (first !== '' && !first.startsWith('-') && !statOf(first))
  if (isClause) flags.set('ref', [...(flags.get('ref') ?? []), first])
  const request = toRequest({ flags, rest: rest.slice(isClause ? 1 : 0) })
  const { selects } = request.overrides
  request.overrides.selects = (file, cases) =>
    (selects?.(file, cases) ?? true) && cases().some(({ reference }) => reference)

  const shells = flags.get('shell')
  refuseFlags({ flags, rest }, shells ? 'refs' : 'refs without --shell', (name) =>
    shells
      ? !/^(verbose|pretty|reporter|outputFile|watch|w|ui)$/.test(name)
      : [...READING_FLAGS, 'json', 'markdown'].includes(name),
  )
  const { tests, errors } = shells ? await runTests(request) : { tests: await listTests(request), errors: [] }
  for (const error of [...errors, ...request.unmatched()]) console.error(`vitest-testscript: ${error}`)
  if (tests.length === 0) {
    console.error(
      `vitest-testscript: no test has a POSIX_REF${flags.has('ref') ? ` under ${flags.get('ref')?.join(' or ')}` : ''}`,
    )
    return 1
  }
  const clauses = groupByClause(tests)
  console.log(
    shells
      ? printTable(clauses, [...new Set(tests.map(({ shell = '' }) => shell))], output)
      : printList(clauses, output),
  )
  return request.unmatched().length > 0 ? 1 : undefined
}

async function listTests(request: RunRequest): Promise<Test[]> {
  return withVitest(request, async (vitest) => {
    const tests: Test[] = []
    for (const { catalog, findAll } of scriptProjects(vitest)) {
      for (const file of await findAll()) {
        const [info] = catalog.casesOf(file)
        if (!info?.reference) continue
        tests.push({
          file: relativePath(process.cwd(), file),
          name: withoutShell(info.name, info.shell),
          reference: info.reference,
        })
      }
    }
    return tests
  })
}

function withoutShell(name: string, shell: string | undefined): string {
  return name.endsWith(` [${shell}]`) ? name.slice(0, -` [${shell}]`.length) : name
}

async function runTests(request: RunRequest): Promise<{ tests: Test[]; errors: string[] }> {
  const tests: Test[] = []
  const errors: string[] = []
  const onTestRunEnd = (modules: readonly TestModule[], unhandled: readonly { message: string }[]): void => {
    errors.push(...unhandled.map(({ message }) => message))
    for (const { file, name = '', reference, shell, verdict, problems } of modules.flatMap(resultsOf)) {
      if (reference)
        tests.push({
          file,
          name: withoutShell(name, shell),
          reference,
          shell,
          conforms: verdict === 'pass' || verdict === 'xpass',
        })
      errors.push(...problems.filter((problem) => !reference || problem.startsWith('the shell ')))
    }
  }
  request.options.watch = false
  await start(request, ({ config }) => void (config.reporters = [{ onTestRunEnd }]))
  return { tests, errors }
}

function groupByClause(tests: Test[]): Clause[] {
  const groups = new Map<string, Test[]>()
  for (const test of tests.toSorted((a, b) => (a.file < b.file ? -1 : Number(a.file > b.file)))) {
    const clause = clauseOf(test.reference)
    if (!groups.get(clause)?.push(test)) groups.set(clause, [test])
  }
  return [...groups]
    .map(([clause, members]) => ({ clause, tests: members }))
    .sort((a, b) => compareClauses(a.clause, b.clause))
}

function printList(clauses: Clause[], output: Output): string {
  if (output === 'json') return JSON.stringify({ clauses }, undefined, 2)
  if (output === 'markdown') {
    const rows = clauses.flatMap(({ clause, tests }) => tests.map(({ file, name }) => [clause, file, name]))
    return markdownTable([['Clause', 'File', 'Description'], ...rows])
  }
  const lines = clauses.flatMap(({ clause, tests }) => [
    `${clause} (${tests.length})`,
    ...tests.map(({ file, name }) => `  ${file}  ${name}`),
  ])
  return showControls(lines.join('\n'))
}

function printTable(clauses: Clause[], shells: string[], output: Output): string {
  const tally = (tests: Test[]): [string, Tally][] =>
    shells.map((shell) => {
      const own = tests.filter((test) => test.shell === shell)
      return [shell, { passed: own.filter(({ conforms }) => conforms).length, total: own.length }]
    })
  const all = clauses.flatMap(({ tests }) => tests)
  if (output === 'json') {
    const detailed = clauses.map(({ clause, tests }) => ({ clause, results: Object.fromEntries(tally(tests)), tests }))
    return JSON.stringify({ shells, clauses: detailed, total: Object.fromEntries(tally(all)) }, undefined, 2)
  }
  const rows = [...clauses, { clause: 'Total', tests: all }].map(({ clause, tests }) => [
    clause,
    ...tally(tests).map(([, { passed, total }]) => `${passed}/${total}`),
  ])
  return (output === 'markdown' ? markdownTable : textTable)([['Clause', ...shells], ...rows])
}

function textTable(rows: string[][]): string {
  const widths = (rows[0] ?? []).map((_, column) =>
    rows.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0),
  )
  const pad = (cell: string, column: number): string => cell[column === 0 ? 'padEnd' : 'padStart'](widths[column] ?? 0)
  return showControls(rows.map((row) => row.map(pad).join('  ')).join('\n'))
}

function markdownTable([header = [], ...rows]: string[][]): string {
  const escape = (cell: string): string => showControls(cell).replace(/[\\|`*<[&]|(?<![a-z\d])_|_(?![a-z\d])/gi, '\\$&')
  const line = (cells: string[]): string => `| ${cells.join(' | ')} |`
  return [line(header.map(escape)), line(header.map(() => '---')), ...rows.map((row) => line(row.map(escape)))].join(
    '\n',
  )
}
