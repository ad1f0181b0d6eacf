import { type JsonObject, objectsIn, readAnswer, shown, unusable } from './answer.ts'
import { composePrompt, quoteData } from './prompt.ts'
import { oneLine, ToolFailure, type ToolResult } from './result.ts'

// The logic that `ai-test` and the semantic tier share.

export interface Verdict {
  verdict: boolean
  reason: string
}

export function claimPrompt(claim: string, input: string[], reference?: string): string {
  const task =
    reference === undefined
      ? 'Decide whether the claim is true of the input. If the input does not show that it is, the verdict is false.'
      : 'The input holds a text and a reference. Decide whether the claim is true of the text, which the claim may ' +
        'compare with the reference. If the input does not show that it is, the verdict is false.'
  return composePrompt({
    task,
    given: ['Claim', claim],
    input: reference === undefined ? input : [...input, `reference: ${quoteData(reference)}`],
    shape: '{"reason": <one sentence, as a string>, "verdict": <true or false>}',
  })
}

/** Letters and digits alone, so that a copy is known however it was spaced, quoted or escaped. */
function essence(text: string): string {
  return text.toLowerCase().replace(/\\[nrt]|[^\p{L}\p{N}]/gu, '')
}

/** Reads a reply about `text`. Whatever could have been copied from that text is no verdict. */
export function readVerdict(reply: string, text: string): ToolResult<Verdict> {
  const source = essence(text)
  const copies = new Set(objectsIn(text).map(fingerprint))
  const isOwn = (object: JsonObject): boolean =>
    !copies.has(fingerprint(object)) && !source.includes(essence(JSON.stringify(object)))
  const objects = objectsIn(reply)
  const own = objects.filter(isOwn)
  const plain = objects.length === 0 ? readPlainVerdict(reply) : undefined
  if (plain && !new RegExp(`\\b${plain.verdict}\\b`, 'i').test(text)) return plain
  if (plain || (own.length === 0 && objects.length > 0))
    return unusable(
      `${shown(reply.trim())} may only repeat the text under test; a verdict on it must be JSON, with a reason of its own`,
    )
  const answer = readAnswer(reply, 'verdict', own)
  if (answer instanceof ToolFailure) return answer
  const { verdict, reason } = answer
  if (typeof verdict !== 'boolean') return unusable(`the verdict is ${shown(verdict)}, not true or false`)
  return { verdict, reason: reasonFrom(reason) }
}

function fingerprint({ verdict, reason }: JsonObject): string {
  return JSON.stringify([verdict, reason])
}

/** `true` or `false` alone on the first line, as a simple judge prints it. The rest is the reason. */
function readPlainVerdict(reply: string): Verdict | undefined {
  const [first = '', ...rest] = reply
    .split('\n')
    .filter((line) => line.trim() !== '' && !line.startsWith('```'))
    .map((line) => line.trim())
  const words = [first, ...rest].map((line) => /^[*`]*(true|false)[*`.]*$/i.exec(line)?.[1]?.toLowerCase())
  if (!words[0] || words.some((word) => word && word !== words[0])) return undefined
  return { verdict: words[0] === 'true', reason: reasonFrom(rest.join(' ')) }
}

function reasonFrom(said: unknown): string {
  return (typeof said === 'string' && oneLine(said, 1000)) || 'no reason given'
}
