import { decodeVisibly } from '@testscript/runtime/text'

// Lua's strings are bytes. Here such a string has one character for each byte, as in Latin-1.

/** Line by line, so that one stray byte does not turn all other lines into escapes. */
export function toText(bytes: string): string {
  return bytes.replace(/[^\n]+/g, (line) => decodeVisibly(Buffer.from(line, 'latin1')))
}

export type LuaValue = string | number | boolean | undefined | LuaValue[] | { [key: string]: LuaValue }

/** A Lua expression in ASCII. Its strings are bytes, and cannot end their own quotes. */
export function luaLiteral(value: LuaValue): string {
  if (value === undefined) return 'nil'
  if (typeof value === 'string')
    return `"${value.replace(/[^ -~]|["\\]/g, (byte) => `\\${String(byte.charCodeAt(0)).padStart(3, '0')}`)}"`
  if (typeof value !== 'object') return value === Infinity ? 'math.huge' : String(value)
  if (Array.isArray(value)) return `{${value.map(luaLiteral).join(',')}}`
  const fields = Object.entries(value).map(([key, field]) => `[${luaLiteral(key)}]=${luaLiteral(field)}`)
  return `{${fields.join(',')}}`
}
