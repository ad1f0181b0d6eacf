import { parseArgs } from 'node:util'
import { ToolFailure, type ToolResult } from './result.ts'
import type { ToolRequest, Usage } from './tool.ts'

function optionsOf({ options }: Usage): Usage['options'] {
  return { ...options, help: { short: 'h', help: 'print this help' } }
}

function synopsis({ name, operand, options }: Usage): string {
  const switches = Object.values(options).map(({ short }) => `[-${short}]`)
  return ['Usage:', name, ...switches, operand, '[file...]'].join(' ')
}

export function helpText(usage: Usage): string {
  const options = Object.entries(optionsOf(usage)).map(
    ([long, { short, help }]) => `  ${`-${short}, --${long}`.padEnd(20)}${help}`,
  )
  return `${synopsis(usage)}

${usage.summary}
With no file, or for -, reads standard input. The input is sent to a model.

Options:
${options.join('\n')}

Example:
  ${usage.example}

Environment:
  AI_COMMAND          a shell command that reads a prompt and prints an answer (default: claude)
  AI_TIMEOUT          the limit for one answer, such as 90s, or 0 for none (default: 2m)

Exit status:
  0    success
  1    no match, or the claim is false
  2    usage or system error
  3    unclear request, too much input, or an answer that cannot be used
  4    API or infrastructure error
  127  the model's command is not installed
  130  interrupted
`
}

export function readArguments(usage: Usage, args: string[]): ToolResult<ToolRequest | 'help'> {
  const misuse = (message: string): ToolFailure => new ToolFailure('usage', `${message}\n${synopsis(usage)}`)
  const known = optionsOf(usage)
  const options = Object.fromEntries(
    Object.entries(known).map(([long, { short }]) => [long, { type: 'boolean', short } as const]),
  )
  const { tokens, values, positionals } = parseArgs({ args, options, strict: false, tokens: true })
  for (const token of tokens) {
    if (token.kind !== 'option') continue
    if (!Object.hasOwn(known, token.name))
      return misuse(`unknown option ${token.rawName}; put -- before an argument that starts with a dash`)
    if (token.value !== undefined) return misuse(`${token.rawName} takes no value`)
  }
  if (values.help) return 'help'
  if (values.count && values['line-number']) return misuse('-n has no effect with -c')
  const [operand, ...files] = positionals
  if (!operand?.trim()) return misuse(`${usage.operand} is ${operand === undefined ? 'missing' : 'empty'}`)
  const problem = usage.whyInvalid?.(operand)
  if (problem) return misuse(problem)
  return { operand, options: new Set(Object.keys(values)), files: files.length > 0 ? files : ['-'] }
}

/** The names in a comma-separated argument. */
export function listOf(operand: string): string[] {
  return operand.split(',').map((name) => name.trim())
}

export function whyNoList(what: string, operand: string): string | undefined {
  const names = listOf(operand)
  if (names.includes('')) return `${what} has an empty name`
  if (names.some((name) => /\p{Cc}/u.test(name))) return `${what} has a control character; separate names with commas`
  const folded = names.map((name) => name.toLowerCase())
  const repeated = names.find((name, index) => folded.indexOf(name.toLowerCase()) !== index)
  return repeated && `${what} has "${repeated}" twice`
}
