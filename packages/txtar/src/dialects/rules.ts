import type { CaseRun } from '@testscript/runtime/case'
import type { ScriptStart } from '@testscript/runtime/script'
import type { Token, Word } from '../line.ts'
import type { Pattern } from '../pattern.ts'

/** Where expansion finds its values. */
export interface Variables {
  getEnv: (name: string) => string | undefined
  /** Only `WORK`, the script's locations, and what the script or its set-up assigned. */
  getAssigned: (name: string) => string | undefined
}

/** Every way in which the two dialects differ, apart from their commands. Nothing outside `dialects/` asks which one is in use. */
export interface DialectRules {
  /** The section that a line starts, if it is a marker. The line has no LF. */
  markerName: (line: string) => string | undefined
  /** A section's content, from its body in the file. */
  sectionData: (body: Buffer) => Buffer
  /** The body to write so that a section has this content. */
  sectionBody: (data: Buffer) => Buffer
  /** Whether no section's content ends with a newline. */
  dropsFinalNewline: boolean
  tokenize: (line: string) => Token[]
  /** A word as a line would have it, where that differs from Go's way. */
  quoteWord?: (word: string) => string
  expandWords: (tokens: Token[], variables: Variables) => Word[]
  /** Expands text that is not a word of a line, such as the second file of `cmpenv`. */
  expandText: (text: string, variables: Variables) => string
  compile: (pattern: string) => Promise<Pattern>
  /** Makes the work directory, and says what a script starts with. */
  start: (run: CaseRun) => ScriptStart
  /** What paths given to built-ins are relative to. */
  pathBase: 'cwd' | 'workDir'
  /** Whether `!` goes with every command, and is satisfied by an operation that fails. */
  negatesAnything: boolean
  conditions: Record<string, boolean>
  /** Advice to add to the failure of a line. */
  hint?: (tokens: Token[]) => string | undefined
  /** Why a negated pattern would pass whatever is printed. */
  warnOfNegated?: (pattern: Token) => string | undefined
}
