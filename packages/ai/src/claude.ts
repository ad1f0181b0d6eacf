import { isObject, parseJson } from './answer.ts'
import { Failure, oneLine, type Result } from './result.ts'

/** One turn, with no tools, no MCP servers and no saved session. */
export const CLAUDE_ARGUMENTS: readonly string[] = [
  '-p',
  '--max-turns',
  '1',
  '--output-format',
  'json',
  '--tools',
  '',
  '--strict-mcp-config',
  '--no-session-persistence',
]

const TOO_MUCH_CONTEXT = /(prompt|input) is too long|context (window|length|limit)|output token maximum/i

/**
 * The answer in what `claude --output-format json` printed, or the error that it reported there, as it may with any
 * exit status. Nothing if there is no result message.
 */
export function readEnvelope(stdout: string): Result<string> | undefined {
  // With `verbose` among the user's settings it prints every message, in an array. A wrapper may print lines of its own.
  const printed =
    parseJson(stdout) ??
    stdout
      .split('\n')
      .filter((line) => /^[[{]/.test(line))
      .map(parseJson)
  const message = [printed]
    .flat(2)
    .filter(isObject)
    .findLast((each) => 'subtype' in each && 'is_error' in each)
  if (!message) return undefined
  const { subtype, is_error, result, errors, stop_reason } = message
  const said = [result, errors].flat().filter((each) => typeof each === 'string')
  if (subtype !== 'success' || is_error !== false || typeof result !== 'string') {
    const detail = oneLine(said.join('; ')) || oneLine(String(subtype))
    const misbehaved = subtype === 'error_max_turns' || stop_reason === 'refusal' || TOO_MUCH_CONTEXT.test(detail)
    return new Failure(misbehaved ? 'model' : 'infrastructure', `claude reported an error: ${detail}`)
  }
  return stop_reason === 'max_tokens' ? new Failure('model', "the model's answer was cut short") : result
}
