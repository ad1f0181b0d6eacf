import fs from 'node:fs'
import { defineConfig, type Plugin } from 'rolldown'
import { dts } from 'rolldown-plugin-dts'

const manifest = JSON.parse(fs.readFileSync('package.json', 'utf8'))

const published = {
  index: 'packages/plugin/src/main.ts',
  test: 'packages/plugin/src/test.ts',
}

const tools = ['ai-class', 'ai-cut', 'ai-grep', 'ai-test', 'ai-tr']

const shared = {
  platform: 'node',
  tsconfig: 'tsconfig.json',
  // All that is not a dependency is bundled: the workspace's own packages, and libraries that every process loads,
  // or that have as many modules as execa's 130.
  external: Object.keys({
    ...manifest.dependencies,
    ...manifest.optionalDependencies,
    ...manifest.peerDependencies,
  }).map((name) => new RegExp(`^${name}(/|$)`)),
} as const

/** Ships the licence of each package that was bundled. */
export const notices = (fileName: string): Plugin => ({
  name: 'notices',
  generateBundle() {
    const folders = new Set(
      [...this.getModuleIds()].flatMap(
        (id) => /^(\w:)?\/.*\/node_modules\/(@[^/]+\/)?[^/]+/.exec(id.replaceAll('\\', '/'))?.[0] ?? [],
      ),
    )
    const texts = [...folders].map((folder) => {
      const { name, version, license } = JSON.parse(fs.readFileSync(`${folder}/package.json`, 'utf8'))
      const file = fs.readdirSync(folder).find((each) => /^licen[cs]e/i.test(each))
      return `## ${name} ${version}\n\n${file ? fs.readFileSync(`${folder}/${file}`, 'utf8') : license}\n`
    })
    this.emitFile({ type: 'asset', fileName, source: `# Bundled packages\n\n${texts.sort().join('\n')}` })
  },
})

export default defineConfig([
  {
    ...shared,
    input: {
      ...published,
      cli: 'packages/cli/src/main.ts',
      ...Object.fromEntries(tools.map((name) => [name, `packages/ai/src/bin/${name}.ts`])),
      worker: 'packages/plugin/src/worker/register.ts',
      runner: 'packages/engine/src/runner/main.ts',
      'describe-config': 'packages/lsp/src/project/describe.ts',
      reaper: 'packages/runtime/src/platform/posix/reaper.ts',
      guardian: 'packages/runtime/src/platform/windows/guardian.ts',
      relay: 'packages/runtime/src/platform/windows/relay.ts',
    },
    plugins: [notices('NOTICES.md')],
    // `shippedFile` counts on every module lying directly in dist/.
    output: { dir: 'dist', cleanDir: true, sourcemap: true },
  },
  // Loaded by every run of a program under test, and CommonJS starts sooner.
  ...Object.entries({ launcher: 'index', covered: 'covered' }).map(([name, source]) => ({
    ...shared,
    input: `packages/programs/src/launcher/${source}.ts`,
    output: { file: `dist/${name}.cjs`, format: 'cjs' as const },
  })),
  // A program under test loads these only to compile a source that its build did not foresee.
  {
    ...shared,
    input: 'packages/programs/src/build/compiler.ts',
    output: { file: 'dist/compiler.cjs', format: 'cjs', codeSplitting: false },
  },
  {
    ...shared,
    input: 'packages/programs/src/build/typescript.ts',
    plugins: [notices('NOTICES-typescript.md')],
    output: { file: 'dist/typescript.cjs', format: 'cjs', minify: true },
  },
  // Loaded by the Node programs of a script that has a clock or stubs.
  ...Object.entries({ clock: 'clock', stubs: 'platform/stubs' }).map(([name, folder]) => ({
    ...shared,
    input: `packages/runtime/src/${folder}/preload.ts`,
    output: { file: `dist/${name}.cjs`, format: 'cjs' as const },
  })),
  // Loaded by a program under `--inspect`.
  { ...shared, input: 'packages/engine/src/debugging/preload.ts', output: { file: 'dist/inspect.cjs', format: 'cjs' } },
  // Windows starts every program through execa, and must be able to load it without waiting.
  { ...shared, input: 'execa', output: { file: 'dist/execa.cjs', format: 'cjs' } },
  { ...shared, input: published, plugins: [dts({ dtsOnly: true, generator: 'oxc' })], output: { dir: 'dist' } },
])
