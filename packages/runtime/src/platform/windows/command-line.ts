import { shippedFile } from '../../shipped.ts'

/** Quotes a word as C programs read it, where backslashes are special only before a double quote. */
function quoteArgument(word: string): string {
  return `"${word.replace(/(\\*)("|$)/g, (_, slashes: string, quote: string) => `${slashes}${slashes}${quote && '\\"'}`)}"`
}

export function commandLine(words: string[]): string {
  return words.map(quoteArgument).join(' ')
}

/** Windows itself cannot start a batch file or a `#!` script, so where execa is not at hand, those go through the relay. */
export function nativeCommand(file: string, args: string[]): [program: string, ...args: string[]] {
  return /\.(exe|com)$/i.test(file) ? [file, ...args] : [process.execPath, shippedFile('dist/relay.js'), file, ...args]
}
