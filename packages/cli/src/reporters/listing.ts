import path from 'node:path'
import { showControls } from '@testscript/runtime/text'
import { formatDuration } from '@testscript/runtime/time'
import colors from 'tinyrainbow'
import { DefaultReporter, type TestModule } from 'vitest/node'
import { type CaseReport, resultsOf } from './results.ts'

interface Style {
  /** With each case's transcript. */
  verbose: boolean
  /** By folder, once all have run, rather than as they finish. */
  grouped: boolean
}

const MARKS: Record<CaseReport['verdict'], { plain: string; pretty: string; paint: (text: string) => string }> = {
  pass: { plain: '[PASS]', pretty: '[OK]', paint: colors.green },
  fail: { plain: '[FAIL]', pretty: '[KO]', paint: colors.red },
  timeout: { plain: '[TIMEOUT]', pretty: '[KO]', paint: colors.red },
  xfail: { plain: '[XFAIL]', pretty: '[OK]', paint: colors.yellow },
  xpass: { plain: '[XPASS]', pretty: '[KO]', paint: colors.red },
  skip: { plain: '[SKIP]', pretty: '[--]', paint: colors.gray },
}

/** `--verbose` and `--pretty`: Vitest's default reporter, with our own list of cases in place of its list of files. */
export class ListingReporter extends DefaultReporter {
  readonly #style: Style

  constructor(style: Style) {
    super()
    this.#style = style
  }

  protected override printTestModule(module: TestModule): void {
    if (!this.#style.grouped) for (const result of resultsOf(module)) this.log(this.#describe(result, result.file))
  }

  override onTestRunEnd(...run: Parameters<DefaultReporter['onTestRunEnd']>): void {
    const results = this.#style.grouped ? run[0].flatMap(resultsOf) : []
    const folders = new Map<string, CaseReport[]>()
    for (const result of results.sort((a, b) => a.file.localeCompare(b.file))) {
      const folder = path.dirname(result.file)
      if (!folders.get(folder)?.push(result)) folders.set(folder, [result])
    }
    for (const [folder, members] of [...folders].sort(([a], [b]) => a.localeCompare(b))) {
      const lines = members.map((result) => indent(this.#describe(result, path.basename(result.file)), 2))
      this.log(`${colors.bold(`${folder}/`)}\n${lines.join('\n')}\n`)
    }
    super.onTestRunEnd(...run)
  }

  #describe({ verdict, name, reason, duration, problems, transcript }: CaseReport, file: string): string {
    const { plain, pretty, paint } = MARKS[verdict]
    const remark = verdict === 'xfail' ? `XFAIL: ${reason}` : reason
    const title = [
      paint(this.#style.grouped ? pretty : plain),
      showControls(name ?? file),
      name !== undefined && name !== file && colors.dim(`(${showControls(file)})`),
      remark && colors.yellow(`(${showControls(remark)})`),
      duration !== undefined && colors.dim(formatDuration(duration)),
    ]
    const details = [
      ...(this.#style.verbose && transcript ? [transcript] : []),
      ...problems.map((text) => colors.red(text)),
    ]
    return [title.filter(Boolean).join(' '), ...details.map((text) => indent(text, 5))].join('\n')
  }
}

function indent(text: string, width: number): string {
  return text.replace(/^(?=.)/gm, ' '.repeat(width))
}
