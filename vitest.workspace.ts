export default [
  { test: { name: 'unit', include: ['packages/*/test/**/*.test.ts'], testTimeout: 60_000 } },
  { test: { name: 'e2e', include: ['test/*.test.ts'], testTimeout: 120_000, hookTimeout: 120_000 } },
  { test: { name: 'portable', include: ['test/portable/*.test.ts'], testTimeout: 120_000, hookTimeout: 120_000 } },
]
