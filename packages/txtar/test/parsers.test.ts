import { ScriptError } from '@testscript/runtime/errors'
import { quoteRegExp } from '@testscript/runtime/text'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { FUZZ, NO_EXTENSIONS } from '../../../test/support/format.ts'
import { fitsTemplate, refitTemplate } from '../../checks/src/index.ts'
import { formatArchive, parseArchive } from '../src/archive.ts'
import { DIALECTS } from '../src/dialects/index.ts'
import { compileRust } from '../src/dialects/rs-pattern.ts'
import { compareJson as compareWith } from '../src/json.ts'
import { literalWords } from '../src/line.ts'
import { format } from './support.ts'

const { go } = DIALECTS
const textOf = (pieces, maxLength = 14) =>
  fc.array(fc.constantFrom(...pieces), { maxLength }).map((all) => all.join(''))
const noise = textOf(
  `-- | --|\n|\r| |\t|'|"|\\|#|$|\${|}|@R|[|]|!|&|(|é|\0|\ufeff|a|exec |stdout |cmp |-count=|1|# TIMEOUT:|# XFAIL|kill -|waitfor |unix`.split(
    '|',
  ),
)

const compareJson = (actual, expected) => compareWith(actual, expected, { placeholders: String })

test('an archive survives formatting and parsing', () => {
  const body = textOf(['a', '\n', '\r', ' --', '--', 'é', ' ']).map((text) =>
    Buffer.from(`${text.replace(/^-- /gm, '')}\n`.replace(/^-- /gm, 'x')),
  )
  const name = fc.stringMatching(/^[a-z/.-]([a-z -]{0,5}[a-z])?$/)
  const property = fc.property(body, fc.array(fc.record({ name, data: body }), { maxLength: 4 }), (script, files) => {
    // With CRLF on every line, it would read as with LF.
    fc.pre(files.length > 0 || /(^|[^\r])\n/.test(script.toString()))
    const parsed = parseArchive(formatArchive(script, files), go)
    return (
      parsed.script.equals(script) &&
      parsed.sections.length === files.length &&
      files.every(
        ({ name, data }, index) => parsed.sections[index].name === name && parsed.sections[index].data.equals(data),
      )
    )
  })
  fc.assert(property, FUZZ)
})

test('any words survive quoting and splitting', () => {
  const property = fc.property(
    fc.array(
      noise.map((text) => text.replaceAll('\n', '')),
      { maxLength: 3 },
    ),
    (words) => {
      const line = words.map((word) => `'${word.replaceAll("'", "''")}'`).join(' ')
      return JSON.stringify(literalWords(line, go).map(({ text }) => text)) === JSON.stringify(words)
    },
  )
  fc.assert(property, FUZZ)
})

describe.for(['go', 'rs'])('in the %s dialect', (name) => {
  const dialect = DIALECTS[name]
  const context = { root: '/', programs: new Set(), extensions: NO_EXTENSIONS }

  test('any text parses and checks to one case and problems on real lines', async () => {
    const txtar = format({ dialect: name })
    const property = fc.asyncProperty(noise, async (text) => {
      const source = { path: '/a.txtar', bytes: Buffer.from(text) }
      const problems = await txtar.check(source, context)
      const isOurs = ({ line, message }) =>
        line <= text.split('\n').length && !/Cannot read|is not (a function|iterable)/.test(message)
      return txtar.parse(source).length === 1 && problems.every(isOurs)
    })
    await fc.assert(property, FUZZ)
  })

  test('any line splits and expands, or is refused for its quote', () => {
    const variables = { getEnv: () => '$x', getAssigned: () => '$x' }
    const property = fc.property(noise, (line) => {
      try {
        return dialect.expandWords(dialect.tokenize(line), variables).every(({ token }) => token.column <= line.length)
      } catch (error) {
        return error instanceof ScriptError && error.message.includes('never closed')
      }
    })
    fc.assert(property, FUZZ)
  })

  test.for(['${', "'' ", '[a] ', '-- ', '\\', ' ', '$', '#', '\n', '# XFAIL('])(
    'half a megabyte of %j is no trouble',
    async (piece) => {
      const text = piece.repeat(1e6 / piece.length / 4)
      expect(format({ dialect: name }).parse({ path: '/a', bytes: Buffer.from(`# ${text}\n${text}`) })).toHaveLength(1)
      expect(dialect.expandText(text, { getEnv: () => '', getAssigned: () => '' }).length).toBeLessThanOrEqual(
        text.length,
      )
    },
  )
})

test('a Rust pattern compiles or is refused, and then matches without crashing', async () => {
  const pattern = textOf(
    ['\\w', '\\b', '\\S', '\\', '[', ']', '^', '[:alpha:]', '(', ')', '*', 'a', 'é', '\\pL', '-'],
    5,
  )
  const property = fc.asyncProperty(pattern, async (source) => {
    try {
      return typeof (await compileRust(source)).test(Buffer.from('aé a')) === 'boolean'
    } catch (error) {
      return error instanceof ScriptError
    }
  })
  await fc.assert(property, FUZZ)
})

test('wildcards agree with a regular expression, and a refitted template fits', () => {
  const lines = (pieces) =>
    fc.array(textOf(pieces, 3), { maxLength: 5 }).map((all) => all.map((line) => `${line}\n`).join(''))
  const property = fc.property(lines(['a', 'b']), lines(['a', 'b', '[..]', '...']), (text, template) => {
    const source = template
      .split(/(?<=\n)/)
      .map((line) => (line === '...\n' ? '(.*\n)*' : line.split('[..]').map(quoteRegExp).join('.*')))
    return (
      fitsTemplate(text, template, String) === new RegExp(`^${source.join('')}$`).test(text) &&
      fitsTemplate(text, refitTemplate(text, template, String).updated, String)
    )
  })
  fc.assert(property, FUZZ)
})

test('JSON is equal to itself however it is laid out, and to nothing else', () => {
  const side = (text) => ({ name: 'f', bytes: Buffer.from(text) })
  const property = fc.property(fc.jsonValue({ maxDepth: 2 }), (value) => {
    const compact = JSON.stringify(value)
    const difference = compareJson(side(compact), side(`[${compact}]`))
    return (
      !compareJson(side(compact), side(JSON.stringify(value, null, 1))) &&
      !compareJson(side(difference.actual), side(compact))
    )
  })
  fc.assert(property, FUZZ)
})
