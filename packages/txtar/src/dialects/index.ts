import type { Dialect } from './dialect.ts'
import { go } from './go.ts'
import { rs } from './rs.ts'

export type DialectName = 'go' | 'rs'

export const DIALECTS: Record<DialectName, Dialect> = { go, rs }
