import { isObject, readAnswer, shown, unusable } from '../answer.ts'
import { listOf, whyNoList } from '../arguments.ts'
import { composePrompt, numberedLines } from '../prompt.ts'
import { ToolFailure } from '../result.ts'
import { prefixLines, type Tool } from '../tool.ts'

export const classify: Tool = {
  usage: {
    name: 'ai-class',
    operand: 'CATEGORIES',
    summary: 'Prints "category: line" for every line, with the best fitting of the comma-separated CATEGORIES.',
    options: {},
    example: 'ai-class bug,feature,question titles.txt',
    whyInvalid: (operand) =>
      whyNoList('CATEGORIES', operand) ??
      (listOf(operand).length < 2 ? 'CATEGORIES needs at least two names, separated by commas' : undefined),
  },

  prompt: ({ operand }, lines) =>
    composePrompt({
      task: 'Give every numbered line of the input, even an empty one, the one of the categories that fits it best.',
      given: ['Categories', listOf(operand)],
      input: numberedLines(lines),
      shape: '{"categories": {"1": <the category of line 1, as a string>, <and so on, for every line>}}',
    }),

  process(reply, { operand }, lines) {
    const answer = readAnswer(reply, 'categories')
    if (answer instanceof ToolFailure) return answer
    const { categories } = answer
    if (!isObject(categories)) return unusable(`"categories" is ${shown(categories)}, not an object`)
    const count = Object.keys(categories).length
    if (count !== lines.length) return unusable(`it has categories for ${count} lines, but was shown ${lines.length}`)
    const known = new Map(listOf(operand).map((name) => [name.toLowerCase(), name]))
    const chosen: string[] = []
    for (const [index, { line }] of lines.entries()) {
      const given = categories[index + 1]
      const name = typeof given === 'string' || typeof given === 'number' ? String(given).trim().toLowerCase() : ''
      const category = known.get(name)
      if (!category) return unusable(`it gives line ${line} ${shown(given)}, which is not one of the categories`)
      chosen.push(category)
    }
    return { stdout: prefixLines(lines, (_, index) => `${chosen[index]}: `) }
  },
}
