import { describeShape, findShapeProblem, readShapeSpec, SHAPE_USAGE } from '@testscript/checks'
import { ScriptError, toScriptError } from '@testscript/runtime/errors'
import type { TxtarScript } from '../script.ts'
import { assertOutcome, type Builtins, usageError } from './builtin.ts'
import { showSearched } from './search.ts'

/** `!` negates a check of a text's shape or meaning, so a text that cannot be read fails the line in every dialect. */
function readSubject(script: TxtarScript, source: string): Buffer {
  return script.negated ? readRequired(script, source) : script.readBytes(source)
}

function readRequired(script: TxtarScript, source: string): Buffer {
  try {
    return script.readBytes(source)
  } catch (error) {
    throw new ScriptError('broken', toScriptError(error).message)
  }
}

/** Runs `check` on a source, and shows that source if it fails. */
async function examine(script: TxtarScript, source: string, check: (bytes: Buffer) => Promise<void>): Promise<void> {
  const bytes = readSubject(script, source)
  try {
    await check(bytes)
  } catch (error) {
    showSearched(script, source, bytes, !script.isBuffer(source))
    throw error
  }
}

const JUDGE_USAGE = '[-reference=FILE] claim [source]'

function readClaim(args: string[]): { claim: string; source: string; reference: string | undefined } {
  const reference = /^-reference=(.*)/s.exec(args[0] ?? '')?.[1]
  const [claim = '', source = 'stdout', ...extra] = args.slice(reference === undefined ? 0 : 1)
  if (reference === '') throw usageError('-reference needs a file')
  if (/^-[a-z]+(=|$)/.test(claim)) throw usageError(`usage: judge ${JUDGE_USAGE}; ${claim} is not a claim`)
  if (extra.length > 0) throw usageError(`usage: judge ${JUDGE_USAGE}; quote a claim that has spaces`)
  if (claim.trim() === '') throw usageError('the claim is empty, so it would check nothing')
  return { claim, source, reference }
}

export const tierCommands: Builtins = {
  format: {
    usage: SHAPE_USAGE,
    summary:
      'Checks that the source, which is `stdout` by default, is in [that format](tiers.md#format). Empty text ' +
      'always fails. `-schema` names a JSON Schema for `json`, or for each line of `jsonl`. `-columns` is the ' +
      'number of columns of `csv` or `tsv`.',
    example:
      'exec echo \'{"id": 7}\'\nformat json -schema=job.json\n! format count\n-- job.json --\n{"type": "object", "required": ["id"]}',
    arity: [1, 4],
    negatable: true,
    tier: 'format',
    validate: readShapeSpec,
    run(script, args) {
      const spec = readShapeSpec(args)
      const { scope } = script.run
      return examine(script, spec.source, async (bytes) => {
        const problem = await findShapeProblem({ spec, bytes, scope, resolve: (file) => script.resolve(file) })
        const unexpected = `${spec.source} is ${describeShape(spec)}, but was expected not to be`
        assertOutcome(script, problem === undefined, problem ?? '', unexpected)
      })
    },
  },
  judge: {
    usage: JUDGE_USAGE,
    summary:
      'Checks with a [language model](tiers.md#semantic) that the claim is true of the source, which is `stdout` by ' +
      'default. A recorded verdict is replayed if there is one. Otherwise the judge is asked, and its verdict is ' +
      'recorded. If the source is empty, the claim is false. With `-reference`, the judge also reads that file, so ' +
      'the claim can compare the two.',
    example:
      "exec echo 'Sorry, there is no such file.'\n[env:LIVE_JUDGE] judge 'apologises, and says what is wrong'\n! judge 'reports an error' stderr",
    arity: [1, Infinity],
    negatable: true,
    tier: 'semantic',
    validate: readClaim,
    run(script, args) {
      const { claim, source, reference: name } = readClaim(args)
      const reference = name === undefined ? undefined : { name, bytes: readRequired(script, name) }
      const line = script.runningLine
      return examine(script, source, (bytes) =>
        script.verdicts.check({ line, claim, source, bytes, reference, wanted: !script.negated }),
      )
    },
  },
}
