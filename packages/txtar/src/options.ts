export type DialectName = 'go' | 'rs'

export interface TxtarSettings {
  dialect: DialectName
  timeout: number
  requireExplicitExec: boolean
  requireUniqueNames: boolean
  continueOnError: boolean
}
