import { TEXT_LIMIT } from '../limits.ts'
import { namedTexts } from '../prompt.ts'
import { ToolFailure } from '../result.ts'
import type { Tool } from '../tool.ts'
import { claimPrompt, readVerdict } from '../verdict.ts'

export const test: Tool = {
  usage: {
    name: 'ai-test',
    operand: 'CLAIM',
    summary: 'Prints "true" and exits with 0 if CLAIM is true of the text, else prints "false" and exits with 1.',
    options: { verbose: { short: 'v', help: "print the model's reason to standard error" } },
    example: "git log -1 --format=%B | ai-test 'says why the change was made'",
    wholeTextLimit: TEXT_LIMIT,
  },

  prompt: (request, texts) => claimPrompt(request.operand, namedTexts(request, texts)),

  process(reply, { options }, texts) {
    const answer = readVerdict(reply, texts.map(({ bytes }) => bytes.toString()).join('\n'))
    if (answer instanceof ToolFailure) return answer
    return { matches: answer.verdict ? texts : [], stderr: options.has('verbose') ? `${answer.reason}\n` : '' }
  },

  conclude: (_, counts) => `${counts.some(Boolean)}\n`,
}
