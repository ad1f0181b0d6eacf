import { quoteRegExp } from '../../variables.ts'

/** A program may print a path with backslashes, with doubled ones as in JSON, or with slashes, and in any case. */
export function replacePath(text: string, file: string, name: string): string {
  const steps = file.split(/[\\/]/)
  // What lies below goes on up to a character that no file's name has, or that mostly ends a path in a sentence.
  const step = '[^\\\\/\\s"\'<>|:*?,;]*'
  let replaced = text
  for (const separator of ['\\\\', '\\', '/']) {
    const start = steps.at(-1) === '' ? step : ''
    const pattern = `${quoteRegExp(steps.join(separator))}(${start}(?:${quoteRegExp(separator)}${step})*)`
    replaced = replaced.replace(
      new RegExp(pattern, 'gi'),
      (_, below: string) => name + below.replaceAll(separator, '/'),
    )
  }
  return replaced
}
