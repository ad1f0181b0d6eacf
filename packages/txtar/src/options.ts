import type { DialectName } from './dialects/index.ts'

export interface TxtarOptions {
  dialect: DialectName
  timeout: number
  requireExplicitExec: boolean
  requireUniqueNames: boolean
  continueOnError: boolean
}
