// For running these tests alone, from a copy in a project that has the tarball installed. `.ci/wine test` does that.
export default {
  test: {
    include: ['test/portable/*.test.ts'],
    env: { TESTSCRIPT_INSTALL: process.cwd() },
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: 2,
  },
}
