/** The exit statuses that all five tools share. */
export const STATUS = {
  success: 0,
  noMatch: 1,
  usage: 2,
  model: 3,
  infrastructure: 4,
  notInstalled: 127,
  interrupted: 130,
} as const

/** An error as a value. */
export class ToolFailure {
  readonly status: number
  readonly message: string

  constructor(kind: Exclude<keyof typeof STATUS, 'success' | 'noMatch'>, message: string) {
    this.status = STATUS[kind]
    this.message = message
  }
}

export type ToolResult<T> = T | ToolFailure

/** Text from another program, as one line with no control characters. */
export function oneLine(text: string, most = 300): string {
  const line = text.replace(/[\s\p{Cc}]+/gu, ' ').trim()
  return line.length > most ? `${line.slice(0, most)}…` : line
}

/** What a model's command printed as its answer. */
export interface Reply {
  text: string
  /** The name of the model, if that is known. */
  model: string | undefined
}
