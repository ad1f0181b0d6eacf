import { isBlank, tooLong, whyNotText, withoutBom } from './input.ts'
import { TEXT_LIMIT } from './limits.ts'
import { askModel, type Model } from './model.ts'
import { namedTexts } from './prompt.ts'
import { ToolFailure, type ToolResult } from './result.ts'
import { claimPrompt, readVerdict, type Verdict } from './verdict.ts'

/** What `ai-test` makes of a text before it asks anybody: a refusal, a verdict on nothing, or neither. */
export function prejudge(name: string, bytes: Buffer): ToolResult<Verdict> | undefined {
  if (bytes.length > TEXT_LIMIT) return tooLong(name, TEXT_LIMIT)
  return whyNotText(name, bytes) ?? (isBlank(bytes) ? { verdict: false, reason: `${name} is empty` } : undefined)
}

export interface JudgeRequest {
  claim: string
  text: string
  /** A second text that the claim may speak of, such as a good answer. */
  reference: string | undefined
}

/** `ai-test` for one text that is already in memory. */
export async function judgeClaim(
  model: Model,
  { claim, text, reference }: JudgeRequest,
  signal: AbortSignal,
): Promise<ToolResult<Verdict & { model: string | undefined }>> {
  const input = namedTexts({ files: [] }, [{ file: 0, line: 1, bytes: withoutBom(Buffer.from(text)) }])
  const reply = await askModel(model, claimPrompt(claim, input, reference), signal)
  if (reply instanceof ToolFailure) return reply
  const verdict = readVerdict(reply.text, `${text}\n${reference ?? ''}`)
  return verdict instanceof ToolFailure ? verdict : { ...verdict, model: reply.model }
}
