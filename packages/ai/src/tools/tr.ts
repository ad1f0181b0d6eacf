import { readAnswer, shown, unusable } from '../answer.ts'
import { REWRITE_LIMIT } from '../limits.ts'
import { composePrompt, namedTexts } from '../prompt.ts'
import { ToolFailure } from '../result.ts'
import type { Tool } from '../tool.ts'

export const tr: Tool = {
  usage: {
    name: 'ai-tr',
    operand: 'INSTRUCTION',
    summary: 'Prints the text, transformed as INSTRUCTION says. Several files count as one text.',
    options: {},
    example: "ai-tr 'translate into French' notice.txt",
    // An instruction such as "sort by date" needs all of the text.
    wholeTextLimit: REWRITE_LIMIT,
  },

  prompt: (request, texts) =>
    composePrompt({
      task: 'Transform the input as the instruction says, and change nothing else. Several files count as one text.',
      given: ['Instruction', request.operand],
      input: namedTexts(request, texts),
      shape: '{"text": <the whole transformed text, as a string>}',
    }),

  process(reply) {
    const answer = readAnswer(reply, 'text')
    if (answer instanceof ToolFailure) return answer
    const { text } = answer
    if (typeof text !== 'string') return unusable(`"text" is ${shown(text)}, not a string`)
    return { stdout: text === '' || text.endsWith('\n') ? text : `${text}\n` }
  },
}
