import { readAnswer, shown, unusable } from '../answer.ts'
import { composePrompt, numberedLines } from '../prompt.ts'
import { ToolFailure } from '../result.ts'
import { displayName, prefixLines, type Tool, type ToolRequest } from '../tool.ts'

function filePrefix({ files }: ToolRequest, file: number): string {
  return files.length > 1 ? `${displayName(files[file])}:` : ''
}

export const grep: Tool = {
  usage: {
    name: 'ai-grep',
    operand: 'DESCRIPTION',
    summary: 'Prints the lines that fit DESCRIPTION, each after "file:" if there are several files.',
    options: {
      'line-number': { short: 'n', help: 'put its number before each line' },
      count: { short: 'c', help: 'print only how many lines there are' },
      'invert-match': { short: 'v', help: 'take the lines that do not fit' },
    },
    example: "ai-grep -n 'a problem with the network' server.log",
  },

  prompt: ({ operand }, lines) =>
    composePrompt({
      task: 'Find every numbered line of the input that fits the description in meaning.',
      given: ['Description', operand],
      input: numberedLines(lines),
      shape: '{"lines": [<the number of each line that fits, if any>]}',
    }),

  process(reply, request, lines) {
    const answer = readAnswer(reply, 'lines')
    if (answer instanceof ToolFailure) return answer
    if (!Array.isArray(answer.lines)) return unusable(`"lines" is ${shown(answer.lines)}, not a list`)
    const numbers = new Set<unknown>(answer.lines)
    for (const number of numbers) {
      if (typeof number !== 'number' || !lines[number - 1])
        return unusable(`it names line ${shown(number)}, but was shown lines 1 to ${lines.length}`)
    }
    const { options } = request
    const matches = lines.filter((_, index) => numbers.has(index + 1) !== options.has('invert-match'))
    if (options.has('count')) return { matches }
    const stdout = prefixLines(
      matches,
      ({ file, line }) => filePrefix(request, file) + (options.has('line-number') ? `${line}:` : ''),
    )
    return { matches, stdout }
  },

  conclude: (request, counts) =>
    request.options.has('count') ? counts.map((count, file) => `${filePrefix(request, file)}${count}\n`).join('') : '',
}
