import { forEachChild, parse, type SyntaxNode } from 'unbash'
import type { Step } from '@testscript/engine'

/** A command that bash announces before it runs it. */
interface Command {
  /** The line that it counts for. */
  first: number
  /** Its name, or the first variable that it sets. */
  word: string
  hits: number
}

/** The lines of a shell script that count, and how often each ran. */
export class ShellLines {
  readonly #commands: Command[] = []
  /** For each line, the commands that have a part on it. Bash may give any line of one that spans several. */
  readonly #onLine = new Map<number, Command[]>()

  constructor(text: string) {
    const lineOf = new Uint32Array(text.length + 1)
    for (let offset = 0, line = 1; offset <= text.length; offset++) {
      lineOf[offset] = line
      if (text[offset] === '\n') line++
    }
    const add = (start: number, end: number): void => {
      const command = { first: lineOf[start] ?? 0, word: firstWord(text.slice(start, end)), hits: 0 }
      this.#commands.push(command)
      for (let line = command.first; line <= (lineOf[end - 1] ?? 0); line++) {
        if (!this.#onLine.get(line)?.push(command)) this.#onLine.set(line, [command])
      }
    }
    // What is in `$(…)` counts as part of the command around it: bash does not number those lines truly.
    const visit = (node: SyntaxNode): void => {
      if (/^(Command|TestCommand|ArithmeticCommand)$/.test(node.type)) return add(node.pos, node.end)
      if (/^(Word|Redirect|HereDoc|HereString)$/.test(node.type)) return
      if (node.type === 'Case') add(node.pos, node.word.end)
      if (node.type === 'For' || node.type === 'Select') add(node.pos, (node.wordlist?.at(-1) ?? node.name).end)
      if (node.type === 'ArithmeticFor') add(node.pos, node.pos + 1)
      forEachChild(node, visit)
    }
    visit(parse(text))
  }

  count({ line, command, inSubshell }: Step): void {
    const candidates = this.#onLine.get(line) ?? []
    const word = firstWord(command)
    const named = candidates.find((each) => each.word === word)
    // In a trap, bash names the command that was interrupted. In a substitution, it may give a line further down.
    const found = named ?? (inSubshell ? undefined : candidates[0])
    if (found) found.hits++
  }

  /** A line ran as often as its busiest command. */
  get hits(): Record<number, number> {
    const lines: Record<number, number> = {}
    for (const { first, hits } of this.#commands) lines[first] = Math.max(lines[first] ?? 0, hits)
    return lines
  }
}

function firstWord(command: string): string {
  return /^(\(\(|\[\[|[^\s=;<>(]{0,40})/.exec(command)?.[0] ?? ''
}
