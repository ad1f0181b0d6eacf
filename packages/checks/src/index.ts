export * from './rewrite.ts'
