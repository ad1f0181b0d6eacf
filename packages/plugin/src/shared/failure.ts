import type { Failure } from '@testscript/engine'
import type { Location } from '@testscript/runtime/errors'
import { readRegularFile, relativePath } from '@testscript/runtime/files'
import { showControls } from '@testscript/runtime/text'
import colors from 'tinyrainbow'

const FRAME_CONTEXT = 2

/**
 * The error that Vitest gets: reporters and editors find the line in `stacks`, and the two sides in `actual` and
 * `expected`. `module` is the test file, the only one for which Vitest is sure to draw a code frame itself.
 */
export function toVitestError(failure: Failure, transcript: string, module: string): Error {
  const { difference } = failure
  const [headline = '', ...more] = showControls(failure.message).split('\n')
  const title = difference?.note ? `${headline} (${difference.note})` : headline
  const details = [more.join('\n'), failure.kind === 'setup' ? '' : transcript].filter(Boolean)
  const body = details.map((text, index) => `${index === 0 && more.length > 0 ? '\n' : '\n\n'}${text}`).join('')
  const shown = colors.isColorSupported ? failure.colored : []
  // Vitest prints a message in red, which a screen must not start in.
  const error = new Error(
    shown.reduce((text, { plain, colored }) => text.replace(plain, () => `\x1b[0m${colored}`), title + body),
  )
  error.name = 'ScriptError'

  const diff = difference && ['- expected', '+ actual', '', ...difference.lines]
  const frames = failure.frames.map(({ file, line, column = 1 }) => `\n    at ${file}:${line}:${column}`)
  // The JSON report has only this text, so it holds everything, with the frames where tools look for them.
  error.stack = `${error.name}: ${title}${frames.join('')}${body}${diff ? `\n\n${diff.join('\n')}` : ''}`
  const [first, ...others] = failure.frames
  return Object.assign(
    error,
    {
      stacks: failure.frames.map(({ file, line, column = 1 }) => ({
        method: '',
        file,
        line: Math.max(line, 1),
        column,
      })),
    },
    // With a `frame`, Vitest prints that in place of the stack.
    first && first.file !== module && { frame: [codeFrame(first), ...others.map(pointer)].join('\n') },
    // Vitest's own diff would hide CRs, and take quadratic time on large texts.
    difference && {
      actual: difference.actual,
      expected: difference.expected,
      showDiff: false,
      diff: diff?.map(colorLine).join('\n'),
    },
  )
}

function colorLine(line: string): string {
  const paint = { '-': colors.green, '+': colors.red, '@': colors.yellow }[line.charAt(0)] ?? colors.dim
  return paint(line)
}

function pointer({ file, line, column = 1 }: Location): string {
  return colors.cyan(` ❯ ${relativePath(process.cwd(), file)}:${line}:${column}`)
}

function codeFrame(location: Location): string {
  const { file, line, column = 1 } = location
  let lines: string[]
  try {
    lines = readRegularFile(file)
      .toString()
      .split('\n', line + FRAME_CONTEXT)
  } catch {
    return pointer(location)
  }
  const first = Math.max(1, line - FRAME_CONTEXT)
  const shown = lines.slice(first - 1).flatMap((text, index) => {
    const row = `${colors.gray(`${String(first + index).padStart(7)}|`)} ${showControls(text.slice(0, 200).trimEnd().replaceAll('\t', ' '))}`
    return first + index === line
      ? [row, `${colors.gray('       |')} ${colors.red('^'.padStart(Math.min(column, 200)))}`]
      : [row]
  })
  return [pointer(location), ...shown].join('\n')
}
