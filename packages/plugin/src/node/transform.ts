import type { ScriptFile } from '@testscript/engine'
import { shippedFile, withSlashes } from '@testscript/runtime/files'
import type { CaseInfo } from '@testscript/runtime/format'
import type { SourceMap } from 'magic-string'

/** A string literal whose source text `nameFromLiteral` can read back, whatever Vitest's static parser does to it. */
function literal(name: string): string {
  // That parser drops a leading `0,` and anything that looks like one of Vite's import bindings.
  return JSON.stringify(name).replace(/^"0,/, '"\\u0030,').replaceAll('__vi', '_\\u005fvi')
}

/** Vitest's static parser takes a name from the source text, escapes and all. */
export function nameFromLiteral(text: string): string {
  return JSON.parse(`"${text}"`) as string
}

/**
 * The module that stands for a script. When it runs, the worker reads the script itself and registers its cases, so
 * no cached transform can ever run stale text. The literal calls, mapped to the script's lines, are for editors and
 * `vitest list`, which find cases without running anything.
 */
export async function moduleFor(
  script: ScriptFile,
  cases: CaseInfo[],
  setup: string | undefined,
): Promise<{ code: string; map: SourceMap }> {
  const { default: MagicString } = await import('magic-string')
  // Only the lines matter to the map, so each character pair of this skeleton stands for one of the script's.
  const lastLine = cases.reduce((last, { line }) => Math.max(last, line), 1)
  const module = new MagicString('_\n'.repeat(lastLine))
  const calls = new Map<number, string>()
  const sorted = cases.toSorted((a, b) => a.line - b.line)
  let open: string[] = []
  for (const { name, suite = [], line, tier, pending } of sorted) {
    const shared = open.findIndex((group, depth) => group !== suite[depth])
    const kept = shared < 0 ? open.length : shared
    const opening = suite.slice(kept).map((group) => `describe(${literal(group)}, () => {`)
    const call = `${pending ? 'test.skip' : 'test'}(${literal(name)}, { tags: ["${tier}"] }, () => {});`
    const key = Math.max(line, 1)
    calls.set(key, `${calls.get(key) ?? ''}${'});'.repeat(open.length - kept)}${opening.join('')}${call}`)
    open = suite
  }
  for (let line = 1; line <= lastLine; line++) module.update(2 * line - 2, 2 * line - 1, calls.get(line) ?? ' ')
  const loadSetup = setup === undefined ? 'undefined' : `() => import(${JSON.stringify(setup)})`
  // The module imports Vitest, and hands it on, since only that gets the copy that is running.
  module.prepend(
    `import * as vitest from 'vitest';
import { registerScript } from ${JSON.stringify(withSlashes(shippedFile('dist/worker.js')))};
await registerScript(vitest, ${JSON.stringify(script)}, ${loadSetup});
export function listed(describe, test) {
`,
  )
  module.append(`${'});'.repeat(open.length)}}\n`)
  return { code: module.toString(), map: module.generateMap({ source: script.file, includeContent: true }) }
}
