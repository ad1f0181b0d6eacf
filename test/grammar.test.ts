import fs from 'node:fs'
import { createRequire } from 'node:module'
import { expect, test } from 'vitest'
import oniguruma from 'vscode-oniguruma'
import textmate from 'vscode-textmate'
import { grammar } from '../editors/vscode/src/grammar.ts'
import { DIALECTS } from '../packages/txtar/src/index.ts'

const text = `${JSON.stringify(grammar(), undefined, 2)}\n`

/** An editor brings its own grammars for sections. These two have only strings, which may span lines. */
const OTHERS = Object.fromEntries(
  ['source.json', 'source.ts'].map((scopeName) => [
    scopeName,
    { scopeName, patterns: [{ begin: '"', end: '"', name: `string.${scopeName}` }] },
  ]),
)

await oniguruma.loadWASM(fs.readFileSync(createRequire(import.meta.url).resolve('vscode-oniguruma/release/onig.wasm')))
const txtar = await new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar: async (scope) => (scope === 'source.txtar' ? JSON.parse(text) : OTHERS[scope]),
}).loadGrammar('source.txtar')

/** Each piece that has a scope of its own, as `text: scope`. */
function colours(script) {
  let state = textmate.INITIAL
  return script.split('\n').flatMap((line) => {
    const { tokens, ruleStack } = txtar.tokenizeLine(line, state)
    state = ruleStack
    return tokens
      .map(({ startIndex, endIndex, scopes }) => [line.slice(startIndex, endIndex), scopes.at(-1)])
      .filter(([piece, scope]) => scope !== 'source.txtar' && !/^(--|\s*)$/.test(piece))
      .map(([piece, scope]) => `${piece}: ${scope.replace(/\.txtar$/, '')}`)
  })
}

test('the grammar that is packed is the one that the table gives', () =>
  expect(text).toMatchFileSnapshot('../editors/vscode/syntaxes/txtar.tmLanguage.json'))

test('every built-in is coloured as one, but only as the command', () => {
  for (const name of DIALECTS.go.commands.keys()) {
    expect(colours(`${name} ${name}`)).toEqual([`${name}: keyword.other.command`])
    expect(colours(`${name}-x`)).toEqual([`${name}-x: entity.name.function`])
  }
})

test('a line has conditions, a negation, flags, quotes, variables and a comment', () => {
  expect(colours("[!unix] [exec:a] ! greet --to=$A 'it''s # $B' a-b ${C@R}/d &job& # no 'quote'")).toEqual([
    '[!unix]: keyword.control.conditional',
    '[exec:a]: keyword.control.conditional',
    '!: keyword.control.negation',
    'greet: entity.name.function',
    '--to: constant.other.option',
    '$A: variable.other',
    "'it''s # $B': string.quoted.single",
    '${C@R}: variable.other',
    '&job&: keyword.operator.background',
    "# no 'quote': comment.line.number-sign",
  ])
})

test('a header stands out from a comment, and an open quote ends with its line', () => {
  expect(colours("# TIMEOUT: 5s\n\n# cmp\nstdout 'a\n$X\nstop")).toEqual([
    '# : comment.line.number-sign',
    'TIMEOUT: storage.type.header',
    ': 5s: comment.line.number-sign',
    '# cmp: comment.line.number-sign',
    'stdout: keyword.other.command',
    "'a: string.quoted.single",
    '$X: variable.other',
    'stop: keyword.other.command',
  ])
})

test('a section is in the language of its name, which ends at the next marker whatever is open', () => {
  const script =
    '-- a b.json --\n1 "open\n-- no -- \n-- src/b.mts --\r\n"b"\n-- want --\nexec "c" # $D\n-- c.py --\nexec'
  expect(colours(script)).toEqual([
    'a b.json: entity.name.section',
    '1 : meta.embedded.block.json',
    '": string.source.json',
    'open: string.source.json',
    '-- no -- : string.source.json',
    'src/b.mts: entity.name.section',
    '": string.source.ts',
    'b: string.source.ts',
    '": string.source.ts',
    'want: entity.name.section',
    'c.py: entity.name.section',
  ])
})
