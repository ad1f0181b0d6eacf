const REFERENCE = /\$(?:\{([^}]*)\}|\{|([\d*#$@!?-])|([A-Za-z_]\w*))/g
// Past the last `}` no `${` can close, and looking for it again at each one would take quadratic time.
const UNBRACED_REFERENCE = /\$(?:(?!)()|\{|([\d*#$@!?-])|([A-Za-z_]\w*))/g

export type Lookup = (name: string) => string | undefined

export function quoteRegExp(text: string): string {
  return text.replace(/[\\.+*?()|[\]{}^$]/g, '\\$&')
}

/** The value of `name`, or of `name@R` quoted for a pattern. */
export function valueOf(reference: string, lookup: Lookup): string | undefined {
  if (!reference.endsWith('@R')) return lookup(reference)
  const value = lookup(reference.slice(0, -2))
  return value === undefined ? undefined : quoteRegExp(value)
}

/** Replaces `$name`, `${name}` and `${name@R}` as Go's testscript does. What is unset becomes nothing. */
export function expand(text: string, lookup: Lookup): string {
  const replace = (_: string, braced?: string, single?: string, bare?: string): string => {
    const reference = braced ?? single ?? bare
    return reference ? (valueOf(reference, lookup) ?? '') : ''
  }
  const end = text.lastIndexOf('}') + 1
  return text.slice(0, end).replace(REFERENCE, replace) + text.slice(end).replace(UNBRACED_REFERENCE, replace)
}
