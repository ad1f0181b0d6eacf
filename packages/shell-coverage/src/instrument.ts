import type { FileHits } from '@testscript/runtime/case'
import MagicString from 'magic-string'
import {
  type CaseItem,
  type CompoundList,
  type Elif,
  forEachChild,
  type If,
  parse,
  type PipelineNode,
  type Statement,
  type SyntaxNode,
} from 'unbash'
import type { Probes } from './probes.ts'

/** A shell file with probes in it. No line has moved. */
export interface Instrumented {
  code: string
  /** The counter of the file's being run or sourced at all. */
  loaded: number
  /** The first counter that is free for the next file. */
  next: number
  toHits: (counts: ArrayLike<number>) => FileHits
}

/** A counter, and the line that the report shows it on. */
interface Site {
  line: number
  counter: number
}

/** Commands that count for the line on which they start. */
const COUNTED = /^(Command|TestCommand|ArithmeticCommand|Case|For|Select|ArithmeticFor)$/

/** Numbers its counters from `first`. Throws if the text cannot be parsed. */
export function instrument(text: string, probes: Probes, first: number): Instrumented {
  return new Instrumenter(text, probes, first).run()
}

class Instrumenter {
  readonly #text: string
  readonly #code: MagicString
  readonly #probes: Probes
  readonly #lineOf: Uint32Array
  readonly #counters = new Map<PipelineNode, number>()
  readonly #commands: Site[] = []
  readonly #functions: (Site & { name: string })[] = []
  readonly #branches: { line: number; type: 'if' | 'switch' | 'binary-expr'; arms: Site[] }[] = []
  #next: number

  constructor(text: string, probes: Probes, first: number) {
    this.#text = text
    this.#code = new MagicString(text)
    this.#probes = probes
    this.#next = first
    this.#lineOf = new Uint32Array(text.length + 1)
    for (let offset = 0, line = 1; offset <= text.length; offset++) {
      this.#lineOf[offset] = line
      if (text[offset] === '\n') line++
    }
  }

  run(): Instrumented {
    const script = parse(this.#text)
    const [error] = script.errors ?? []
    if (error) throw new Error(`line ${this.#line(error.pos)}: ${error.message}`)
    const loaded = this.#next++
    if (script.commands[0]) this.#code.appendRight(script.commands[0].pos, this.#probes.entry(loaded))
    this.#visit(script)
    return { code: this.#code.toString(), loaded, next: this.#next, toHits: (counts) => this.#toHits(counts) }
  }

  #toHits(counts: ArrayLike<number>): FileHits {
    const counted = ({ line, counter }: Site): { line: number; count: number } => ({
      line,
      count: counts[counter] ?? 0,
    })
    const lines: Record<number, number> = {}
    // A line ran as often as its busiest command.
    for (const { line, count } of this.#commands.map(counted)) lines[line] = Math.max(lines[line] ?? 0, count)
    return {
      lines,
      functions: this.#functions.map((site) => ({ name: site.name, ...counted(site) })),
      branches: this.#branches.map((branch) => ({ ...branch, arms: branch.arms.map(counted) })),
    }
  }

  #line(offset: number): number {
    return this.#lineOf[offset] ?? 0
  }

  #visit(node: SyntaxNode): void {
    switch (node.type) {
      case 'Statement':
        this.#addStatement(node)
        break
      case 'If':
        this.#addIf(node)
        break
      case 'Case':
        this.#addBranch(
          node,
          'switch',
          node.items.map((item) => this.#caseArm(item)),
        )
        break
      case 'Function': {
        const body = node.body.type === 'Redirected' ? node.body.command : node.body
        const first = body.type === 'BraceGroup' || body.type === 'Subshell' ? body.body.commands[0] : undefined
        const counter = first ? this.#probe(pipelinesOf(first)[0], 'entry') : this.#redirect(node.body)
        this.#functions.push({ name: node.name.text, line: this.#line(node.pos), counter })
        if (!first && COUNTED.test(body.type)) this.#commands.push({ line: this.#line(body.pos), counter })
        break
      }
      case 'CommandExpansion':
      case 'ProcessSubstitution':
        // One line counts with the command around it. Backquotes would take the quotes of a probe for their own.
        if (node.text.startsWith('`') || !node.text.includes('\n') || node.script?.source !== undefined) return
        break
      case 'HereDoc':
      case 'ArithmeticExpansion':
      case 'ArithmeticCommand':
        return
      default:
    }
    forEachChild(node, (child) => this.#visit(child))
  }

  #addStatement(statement: Statement): void {
    const pipelines = pipelinesOf(statement)
    if (pipelines.length > 1) {
      const arms = pipelines.map((pipeline, index) => ({
        line: this.#line(pipeline.pos),
        counter: this.#probe(pipeline, index === 0 ? 'command' : 'operand'),
      }))
      this.#addBranch(statement, 'binary-expr', arms)
    }
    // All the commands of a pipeline start together, so they share a counter.
    for (const pipeline of pipelines) {
      for (const command of pipeline.type === 'Pipeline' ? pipeline.commands : [pipeline]) {
        if (!COUNTED.test((command.type === 'Redirected' ? command.command : command).type)) continue
        this.#commands.push({ line: this.#line(command.pos), counter: this.#probe(pipeline, 'command') })
      }
    }
  }

  /** Each `elif` is a branch of its own, as `else if` is in JavaScript. */
  #addIf(node: If): void {
    const tests: (If | Elif)[] = [node, ...node.elif]
    for (const [index, test] of tests.entries()) {
      const otherwise = tests[index + 1]?.clause ?? node.else
      const line = this.#line(test.pos)
      const fi = node.end - 'fi'.length
      this.#addBranch(test, 'if', [
        this.#arm(test.then),
        otherwise ? this.#arm(otherwise) : { line, counter: this.#fill(fi, ' else') },
      ])
    }
  }

  #caseArm(item: CaseItem): Site {
    const line = this.#line(item.pos)
    if (item.body.commands.length > 0) return { ...this.#arm(item.body), line }
    return { line, counter: this.#fill(this.#text.indexOf(')', item.pattern.at(-1)?.end) + 1, '') }
  }

  #arm({ commands: [first], pos }: CompoundList): Site {
    if (!first) throw new Error(`line ${this.#line(pos)}: a command is missing`)
    return { line: this.#line(first.pos), counter: this.#probe(pipelinesOf(first)[0], 'command') }
  }

  #addBranch({ pos }: SyntaxNode, type: 'if' | 'switch' | 'binary-expr', arms: Site[]): void {
    if (arms.length > 0) this.#branches.push({ line: this.#line(pos), type, arms })
  }

  /** Counts an arm that has no command, and so must end in success. */
  #fill(offset: number, keyword: string): number {
    const counter = this.#next++
    this.#code.appendRight(offset, `${keyword}${this.#probes.command(counter)}{ : "\${_-}"; } 2>/dev/null; `)
    return counter
  }

  /** The counter of a pipeline, which gets its probe the first time that it is asked for. */
  #probe(pipeline: PipelineNode, kind: 'command' | 'entry' | 'operand'): number {
    let counter = this.#counters.get(pipeline)
    if (counter !== undefined) return counter
    const first = pipeline.type === 'Pipeline' ? pipeline.commands[0] : pipeline
    const readsStatuses = /\bpipestatus\b/i.test(this.#text.slice(pipeline.pos, pipeline.end))
    if (readsStatuses && first && first.type !== 'Function') {
      counter = this.#redirect(first)
    } else if (kind === 'operand') {
      counter = this.#next++
      this.#code.appendRight(pipeline.pos, ` {${this.#probes.command(counter)}`).prependLeft(pipeline.end, '; } ')
    } else {
      counter = this.#next++
      this.#code.appendRight(pipeline.pos, this.#probes[kind](counter))
    }
    this.#counters.set(pipeline, counter)
    return counter
  }

  #redirect(command: SyntaxNode): number {
    const counter = this.#next++
    this.#code.prependLeft(command.end, this.#probes.redirection(counter, command.type !== 'Command'))
    return counter
  }
}

/** What `&&` and `||` join, or else the statement's one pipeline. */
function pipelinesOf({ command }: Statement): readonly [PipelineNode, ...PipelineNode[]] {
  return command.type === 'AndOr' ? (command.commands as [PipelineNode, ...PipelineNode[]]) : [command]
}
