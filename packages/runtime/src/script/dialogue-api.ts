export interface JobNaming {
  /** The name that `wait`, `kill` and `focus` know the job by. */
  name?: string
  /** The job must fail, as under `!`. */
  negated?: boolean
}

export interface TermOptions extends JobNaming {
  /** Columns and rows, such as `'80x24'`, which is the default. */
  size?: string
}

export interface SeeOptions {
  /** Styles that the matched text must have, such as `'red,bold'`. */
  style?: string
  /** Wait until the screen does not match, as under `!`. */
  negated?: boolean
}

/** The methods of `Script` for dialogues. A string that is given as a pattern is a regular expression with the flag `m`. */
export interface DialogueApi {
  /** What the current terminal shows: the source `screen`. */
  readonly screen: string
  /** Starts a background job on a terminal, as `term` does. */
  term(program: string, args?: string[], options?: TermOptions): Promise<void>
  /** Waits until the screen matches. */
  see(pattern: string | RegExp, options?: SeeOptions): Promise<void>
  /** Types text on the terminal. */
  type(text: string): Promise<void>
  /** Presses keys, such as `enter` or `ctrl-c`. */
  press(...keys: string[]): Promise<void>
  /** Resizes the terminal, to a size such as `'100x30'`. */
  resize(size: string): Promise<void>
  /** Resizes the terminal. */
  resize(columns: number, rows: number): Promise<void>
  /** Turns to another job that `term` or `pipe` started. */
  focus(name: string): void
  /** Starts a background job whose standard input stays open, as `pipe` does. */
  pipe(program: string, args?: string[], options?: JobNaming): Promise<void>
  /** Writes exactly this to that job. No newline is added. */
  send(data: string | Uint8Array): void
  /** Waits until that job's new output matches, and gives it up to the end of the match. */
  expect(pattern: string | RegExp, options?: { stream?: 'stdout' | 'stderr' }): Promise<string>
  /** Closes that job's standard input. */
  eof(): void
}
