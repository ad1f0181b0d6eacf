import type { Builtin } from '@testscript/txtar'

// A command's usage line says which flags it has, and what each operand is.

export interface Flag {
  /** With its dash. */
  name: string
  /** What stands after the `=`, such as `FILE`. */
  value: string | undefined
  /** It may be given more than once. */
  repeats: boolean
}

const FLAG = /(?<=[[(] ?|\| )(-[a-z][a-z-]*)(?:=([^\])]*))?(\]…)?/g

export function flagsOf({ usage }: Builtin): Flag[] {
  return Array.from(usage.matchAll(FLAG), ([, name = '', value, many]) => ({ name, value, repeats: Boolean(many) }))
}

/** What may come after the operands `before`: fixed words, and placeholders such as `file`. */
export function nextOperand({ usage }: Builtin, before: string[]): { words: string[]; placeholders: string[] } {
  const forms = usage
    .replace(/\[[-&][^\]]*\]…?|\(.*\)/g, '')
    .split(' | ')
    .map((form) => form.trim().split(/ +/))
  // Where a command has several forms, the first word of each is fixed.
  if (forms.length > 1 && before.length === 0)
    return { words: forms.flatMap(([first]) => first ?? []), placeholders: [] }
  const operands = (forms.length > 1 ? forms.find(([first]) => first === before[0]) : forms[0]) ?? []
  const repeated = operands.slice(0, before.length).filter((each) => each.includes('…'))
  const possible = [...repeated, ...operands.slice(before.length, before.length + 1)]
  const names = possible.map((each) => each.replace(/[[\]…]/g, ''))
  return {
    words: names.filter((name) => name.includes('|')).flatMap((name) => name.split('|')),
    placeholders: names.filter((name) => !name.includes('|')),
  }
}

/** As Markdown. The summary's links lead into the docs, which an editor cannot follow. */
export function describeCommand(name: string, { usage, summary, example, negatable }: Builtin): string {
  const line = `${negatable ? '[!] ' : ''}${name} ${usage}`.trim()
  return [fenced(line, 'text'), withoutLinks(summary), fenced(example, 'txtar')].join('\n\n')
}

/** The sentences of the summary that speak of the flag, or all of it. */
export function describeFlag(command: string, { usage, summary }: Builtin, { name }: Flag): string {
  const sentences = summary.split(/(?<=\.) (?=[A-Z`])/).filter((each) => new RegExp(`\`${name}[\`=]`).test(each))
  return [fenced(`${command} ${usage}`, 'text'), withoutLinks(sentences.join(' ') || summary)].join('\n\n')
}

function withoutLinks(markdown: string): string {
  return markdown.replace(/\[([^\]`]+)\]\([^)]+\)/g, '$1')
}

/** The fence is longer than any in the text, which therefore stays text. */
export function fenced(text: string, language: string): string {
  const fence = '`'.repeat((text.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length), 2) + 1)
  return `${fence}${language}\n${text}\n${fence}`
}
