// What generated modules import.
export { registerScript } from './register.ts'
export { createRunner } from './runner.ts'
