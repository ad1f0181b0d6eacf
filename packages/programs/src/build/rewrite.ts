import { MagicString } from 'magic-string'
import { HOST } from '../recipe.ts'
import type { Facts, Load } from './facts.ts'

/**
 * Makes one of the project's modules ask the launcher for what Node would have told it about itself.
 * `isBundled` tells the loads that the bundler takes care of. Nothing if there is nothing to change.
 */
export function rewriteModule(
  file: string,
  code: string,
  facts: Facts,
  isBundled: (load: Load) => boolean,
): MagicString | undefined {
  const text = new MagicString(code)
  const own = `${HOST}.of(${JSON.stringify(file)})`
  for (const { start, end } of facts.metas) text.update(start, end, `${own}.meta`)
  for (const { start, end } of facts.requires) text.update(start, end, `${own}.require`)
  for (const { start, end } of facts.moduleUses) text.update(start, end, `${own}.module`)
  for (const { start, end, isMain } of facts.mainChecks) text.update(start, end, `${isMain ? '' : '!'}${own}.meta.main`)
  for (const load of facts.loads) {
    if (load.isNative && !isBundled(load)) text.update(load.start, load.end, `${own}.${load.kind}`)
  }
  if (facts.locations.size > 0) {
    const names = [...facts.locations].map((name) => `${name} = ${own}.meta.${name.slice(2)}`)
    // After the `#!` line and any directive, each of which counts only at the top.
    const top = /^\uFEFF?(#!.*\r?\n)?(\s*(['"])use strict\3;?)?/.exec(code)?.[0] ?? ''
    text.appendLeft(top.length, `;var ${names.join(', ')};`)
  }
  return text.hasChanged() ? text : undefined
}

/** The same for an ES module of a dependency. There `require` stays undefined, as Node leaves it. */
export function relocateModule(file: string, code: string, facts: Facts): MagicString {
  const text = rewriteModule(file, code, { ...facts, requires: [], loads: [] }, () => true) ?? new MagicString(code)
  const usesRequire = facts.requires.length > 0 || facts.loads.some(({ kind }) => kind === 'require')
  return usesRequire ? text.append('\nvar require') : text
}
