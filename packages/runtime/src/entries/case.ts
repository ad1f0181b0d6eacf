// Running one case: what it knows of the run, and how it went.
export type { Host, JudgeOption, Program } from '../case/host.ts'
export type { FileHits, HitsByFile, Outcome } from '../case/outcome.ts'
export { CaseRun, maskError, runCase, verdictOf } from '../case/run-case.ts'
