import { defineConfig } from 'rolldown'
import { dts } from 'rolldown-plugin-dts'

const published = {
  index: 'packages/plugin/src/main.ts',
  test: 'packages/plugin/src/test.ts',
}

const tools = ['ai-class', 'ai-cut', 'ai-grep', 'ai-test', 'ai-tr']

const shared = {
  platform: 'node',
  tsconfig: 'tsconfig.json',
  // The workspace's own packages are bundled; all else is a dependency.
  external: /^(?![./]|@testscript\/|packages\/)/,
} as const

export default defineConfig([
  {
    ...shared,
    input: {
      ...published,
      cli: 'packages/cli/src/main.ts',
      ...Object.fromEntries(tools.map((name) => [name, `packages/ai/src/bin/${name}.ts`])),
      worker: 'packages/plugin/src/worker/register.ts',
      hooks: 'packages/plugin/src/programs/launcher/hooks.ts',
      preload: 'packages/plugin/src/worker/preload.ts',
      reaper: 'packages/runtime/src/cleanup/reaper.ts',
    },
    // `shippedFile` counts on every module lying directly in dist/.
    output: { dir: 'dist', cleanDir: true, sourcemap: true },
  },
  // Loaded by every run of a program under test, and CommonJS starts sooner.
  ...Object.entries({ launcher: 'index', covered: 'covered' }).map(([name, source]) => ({
    ...shared,
    input: `packages/plugin/src/programs/launcher/${source}.ts`,
    output: { file: `dist/${name}.cjs`, format: 'cjs' as const },
  })),
  { ...shared, input: published, plugins: [dts({ dtsOnly: true, generator: 'oxc' })], output: { dir: 'dist' } },
])
