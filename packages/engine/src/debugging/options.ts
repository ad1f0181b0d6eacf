/** What `--inspect` or `--inspect-brk` asks for. */
export interface InspectOptions {
  host: string | undefined
  port: number | undefined
  /** Wait for a debugger, and stop at the first line. */
  waits: boolean
}

/** What one program's preload is told. */
export interface Inspection extends InspectOptions {
  name: string
  entry: string
  /** The file to which it adds its address. */
  announcements: string
}
