import type { DialectName } from '../options.ts'
import type { Dialect } from './dialect.ts'
import { go } from './go.ts'
import { rs } from './rs.ts'

export const DIALECTS: Record<DialectName, Dialect> = { go, rs }
