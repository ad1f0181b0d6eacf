const ENV = 'import.meta.env'

/** The code that replaces each global name, given Vite's `define` and the variables of its `import.meta.env`. */
export function toDefine(define: Record<string, unknown>, env: Record<string, unknown>): Record<string, string> {
  const code = new Map<string, string>()
  for (const [name, value] of Object.entries({ ...env, SSR: true })) code.set(`${ENV}.${name}`, JSON.stringify(value))
  for (const [name, value] of Object.entries(define))
    code.set(name, typeof value === 'string' ? value : (JSON.stringify(value) ?? 'undefined'))
  const members = [...code]
    .filter(([name]) => name.startsWith(`${ENV}.`))
    .map(([name, value]) => `${JSON.stringify(name.slice(ENV.length + 1))}: ${value}`)
  // As in Vitest, these are left out. They are meant for bundles that run in a browser, and would hide Node's own.
  const kept = [...code].filter(([name]) => !/^(process(\.env)?|global)$/.test(name) && /^[\w$.]+$/.test(name))
  return { [ENV]: `{ ${members.join(', ')} }`, ...Object.fromEntries(kept) }
}
