import { defineConfig } from 'vitest/config'
import testscript from './dist/index.js'
import { modules, product } from './test/support/install.ts'
import { aiPrograms } from './test/support/model.ts'
import projects from './vitest.workspace.ts'

export default defineConfig({
  plugins: [
    testscript({
      bin: { vitest: `${modules}/vitest/vitest.mjs`, 'vitest-testscript': `${product}/dist/cli.js`, ...aiPrograms },
      env: { NO_COLOR: '1' },
      setup: 'test/support/script-setup.ts',
      txtar: { include: ['test/scripts/**/*.txtar'], timeout: 120_000 },
      sh: false,
    }),
  ],
  test: { projects, globalSetup: 'test/support/install.ts', maxWorkers: 3 },
})
