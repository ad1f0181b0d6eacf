import path from 'node:path'
import type { JudgeOption } from '@testscript/runtime/case'
import { messageOf, ScriptError } from '@testscript/runtime/errors'
import { type Command, describeEnding, type Ending, findProgram, platform, Scope } from '@testscript/runtime/process'
import { isModelForbidden } from '@testscript/runtime/script'
import { parseDuration } from '@testscript/runtime/time'
import { CLAUDE_ARGUMENTS, modelEnvironment, OLDEST_CLAUDE, readEnvelope } from './claude.ts'
import { oneLine, type Reply, ToolFailure, type ToolResult } from './result.ts'

/** A program that answers prompts. It always runs with this process's environment. */
export interface Model {
  option: JudgeOption
  /** What messages call it. */
  name: string
  /** Where a command's relative paths start. */
  cwd: string
}

/** The model that `AI_COMMAND` names: the path of a program, or else a shell command. */
export function modelFromEnvironment(): ToolResult<Model> {
  if (!process.env.AI_COMMAND?.trim() && isModelForbidden())
    return new ToolFailure(
      'usage',
      'this script is not of the semantic tier, so it may not call a model; add "# TIER: semantic"',
    )
  const line = process.env.AI_COMMAND?.trim() || 'claude'
  const cwd = process.cwd()
  if (line === 'claude') return { option: 'claude', name: 'claude', cwd }
  const isPath = /\s/.test(line) && platform.isPath(line) && findProgram(line, undefined, cwd)
  return { option: { command: isPath ? [line] : platform.shellCommand(line) }, name: 'AI_COMMAND', cwd }
}

/** `claude` gets our flags before the user's, unless the user's command already has it print an answer. */
function commandOf(option: JudgeOption): { words: string[]; isClaude: boolean } {
  const [program = '', ...args] = option === 'claude' ? [option] : option.command
  const isClaude = program === 'claude' && !args.some((arg) => /^(-p|--print)$/.test(arg))
  return { words: [program, ...(isClaude ? CLAUDE_ARGUMENTS : []), ...args], isClaude }
}

/** The model that a command asks for. No other argument is ever recorded, since one may hold a key. */
function requestedModel([program = '', ...args]: string[]): string | undefined {
  if (path.parse(program).name === 'ollama' && args[0] === 'run' && !args[1]?.startsWith('-')) return args[1]
  return args.flatMap((arg, index) => (args[index - 1] === '--model' ? arg : (/^--model=(.+)/.exec(arg)?.[1] ?? [])))[0]
}

/** Gives the model's reply. By then, however it went, none of the model's processes is left. */
export async function askModel(model: Model, prompt: string, signal: AbortSignal): Promise<ToolResult<Reply>> {
  const limit = process.env.AI_TIMEOUT || '2m'
  const timeout = parseDuration(limit)
  if (timeout === undefined)
    return new ToolFailure('usage', `AI_TIMEOUT needs a number with a unit, such as 90s or 5m, not "${oneLine(limit)}"`)
  const { words, isClaude } = commandOf(model.option)
  const [program = '', ...args] = words
  const file = findProgram(program, process.env.PATH, model.cwd)
  if (file === undefined) {
    const why = platform.isPath(program) ? 'is not an executable file' : 'is not installed: it was not found on PATH'
    return new ToolFailure('notInstalled', `${program} ${why}`)
  }
  let scope: Scope | undefined
  try {
    scope = new Scope({ timeout, signal })
    // In an empty directory, claude finds none of the project's settings, hooks or instructions.
    const cwd = isClaude ? scope.mkdir('empty') : model.cwd
    const command: Command = { file, args, cwd, env: { ...modelEnvironment(), PWD: cwd } }
    const job = scope.start(command, { input: Buffer.from(prompt) })
    const ending = await scope.race(job.done)
    const reply = readReply(model.name, isClaude, ending, job.stdout.bytes().toString(), job.stderr.bytes().toString())
    if (reply instanceof ToolFailure) return reply
    const stated = model.option === 'claude' ? undefined : model.option.model
    return { text: withoutPreamble(reply.text, prompt), model: reply.model ?? stated ?? requestedModel(words) }
  } catch (error) {
    if (signal.aborted) return new ToolFailure('interrupted', 'interrupted')
    if (!(error instanceof ScriptError))
      return new ToolFailure('usage', `cannot run ${model.name}: ${messageOf(error)}`)
    return error.kind === 'timeout'
      ? new ToolFailure('infrastructure', `${model.name} gave no answer within ${limit}; AI_TIMEOUT sets that limit`)
      : new ToolFailure('model', `${model.name}: ${error.message}`)
  } finally {
    await scope?.close()
  }
}

function readReply(name: string, isClaude: boolean, ending: Ending, stdout: string, stderr: string): ToolResult<Reply> {
  // A command of the user's may be claude too, with other flags.
  const envelope = readEnvelope(stdout)
  if (envelope instanceof ToolFailure) return envelope
  const lastWords = oneLine((stderr.trim() || stdout.trim()).slice(-300))
  const detail = lastWords && `: ${lastWords}`
  if (ending.code !== 0) {
    const missing = ending.startError !== undefined || ending.code === 126 || ending.code === 127
    const advice = isClaude && /unknown option/i.test(stderr) ? `; claude must be ${OLDEST_CLAUDE} or later` : ''
    return new ToolFailure(
      missing ? 'notInstalled' : 'infrastructure',
      `${name} ${describeEnding(ending)}${detail}${advice}`,
    )
  }
  if (envelope !== undefined || !isClaude) return envelope ?? { text: stdout, model: undefined }
  return new ToolFailure('infrastructure', `claude printed no JSON result${detail}`)
}

/** Programs that run local models may print the prompt, and the model's thinking, before the answer. */
function withoutPreamble(reply: string, prompt: string): string {
  return reply.replace(prompt.trim(), '').replace(/^\s*<think>.*?(<\/think>|$)/s, '')
}
