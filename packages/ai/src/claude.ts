import os from 'node:os'
import { isObject, parseJson } from './answer.ts'
import { oneLine, type Reply, ToolFailure, type ToolResult } from './result.ts'

/**
 * One turn, with no tools, no MCP servers and no saved session. Safe mode leaves out the user's hooks, instructions,
 * plugins and memory. `--bare` would too, but it also drops the login: https://github.com/anthropics/claude-code/issues/39069
 */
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
  '--safe-mode',
]

/** The first release that has all of those flags. */
export const OLDEST_CLAUDE = '2.1.169'

/** The variables for any model's command, since each may be `claude` or a script around it. */
export function modelEnvironment(): NodeJS.ProcessEnv {
  // With CLAUDECODE, claude takes itself for part of the session from which the tests were started.
  const { CLAUDECODE: _, ...env } = process.env
  // On macOS claude finds its login in the keychain by USER, which a script's environment does not have.
  return { ...env, USER: env.USER || userName() }
}

function userName(): string | undefined {
  try {
    return os.userInfo().username
  } catch {
    // A container may run under a user id that has no name.
    return undefined
  }
}

const TOO_MUCH_CONTEXT = /(prompt|input) is too long|context (window|length|limit)|output token maximum/i

/**
 * The answer in what `claude --output-format json` printed, or the error that it reported there, as it may with any
 * exit status. Nothing if there is no result message.
 */
export function readEnvelope(stdout: string): ToolResult<Reply> | undefined {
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
  const { subtype, is_error, result, errors, stop_reason, modelUsage } = message
  const said = [result, errors].flat().filter((each) => typeof each === 'string')
  if (subtype !== 'success' || is_error !== false || typeof result !== 'string') {
    const detail = oneLine(said.join('; ')) || oneLine(String(subtype))
    const misbehaved = subtype === 'error_max_turns' || stop_reason === 'refusal' || TOO_MUCH_CONTEXT.test(detail)
    return new ToolFailure(misbehaved ? 'model' : 'infrastructure', `claude reported an error: ${detail}`)
  }
  if (stop_reason === 'max_tokens') return new ToolFailure('model', "the model's answer was cut short")
  return { text: result, model: mainModel(modelUsage) }
}

/** Claude may use a small model for chores on the side. The one that read the most is the one that had the prompt. */
function mainModel(usage: unknown): string | undefined {
  const tokensRead = (used: unknown): number =>
    Object.entries(isObject(used) ? used : {})
      .filter(([name]) => /inputTokens$/i.test(name))
      .reduce((sum, [, count]) => sum + (Number(count) || 0), 0)
  return Object.entries(isObject(usage) ? usage : {}).toSorted(([, a], [, b]) => tokensRead(b) - tokensRead(a))[0]?.[0]
}
