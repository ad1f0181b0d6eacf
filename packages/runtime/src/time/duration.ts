const UNITS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 }

/** `500ms`, `1.5s`, `2m` or `1h` in milliseconds. Only zero needs no unit. */
export function parseDuration(text: string): number | undefined {
  if (text === '0') return 0
  const [, amount, unit = ''] = /^(\d+(?:\.\d+)?|\.\d+) ?(ms|s|m|h)$/.exec(text) ?? []
  const scale = UNITS[unit]
  return scale === undefined ? undefined : Number(amount) * scale
}

export function formatDuration(ms: number): string {
  return ms < 1000 ? `${Math.round(ms)}ms` : `${Math.round(ms / 10) / 100}s`
}
