import { statOf } from '@testscript/runtime/files'

/**
 * After it has reported a change, Vite's watcher drops further ones to the same file for 50 ms:
 * https://github.com/paulmillr/chokidar/issues/1455
 */
const DEAF_MS = 60

/**
 * A save may empty a file and then fill it, and only the first step be reported. Gives a function to call on each
 * report, before the file is read; `onMissed` is called if the file then changes with no further report.
 */
export function secondLook(onMissed: (file: string) => void): (file: string) => void {
  const timers = new Map<string, NodeJS.Timeout>()
  return (file) => {
    const seen = stateOf(file)
    const look = (): void => {
      timers.delete(file)
      if (stateOf(file) !== seen) onMissed(file)
    }
    clearTimeout(timers.get(file))
    timers.set(file, setTimeout(look, DEAF_MS).unref())
  }
}

function stateOf(file: string): string {
  const stats = statOf(file)
  return `${stats?.size} ${stats?.ctimeMs}`
}
