import fs from 'node:fs'
import path from 'node:path'
import { CLI, configFor, runVitest, VITEST, withoutExtension } from './vitest.js'

/** The files under the project's `suite/` that `pattern` matches, in order. */
export const suiteFiles = (project, pattern) =>
  fs
    .readdirSync(project.path('suite'), { recursive: true })
    .filter((file) => pattern.test(file))
    .sort()

/** The builder takes one folder at a time, and registers one case for each script, in the order of their paths. */
function builder(project, options, files) {
  const folders = [...new Set(files.map((file) => path.dirname(file)))]
  const order = folders.flatMap((folder) => files.filter((file) => path.dirname(file) === folder))
  const calls = folders.map(
    (folder) => `run(${JSON.stringify(path.join('suite', folder))}, ${JSON.stringify(options)}).execute()\n`,
  )
  project.write({
    'builder.config.js': "export default { test: { include: ['builder.js'] } }\n",
    'builder.js': `import { run } from 'vitest-testscript/test'\n${calls.join('')}`,
  })
  const nameOf = (_file, test, index) => withoutExtension(order[index] ?? test.title)
  return () => runVitest(project, [...VITEST, 'run', '--config=builder.config.js'], { nameOf })
}

const SETUP = `import { defineSetup } from 'vitest-testscript/test'
export default defineSetup({
  setup: (script) => script.setEnv('REGION', 'eu'),
  commands: { shout: (script, args) => void (script.stdout = args.join(' ').toUpperCase()) },
})\n`

/** The plugin in other surroundings, each of which is to take at most so many times as long as it does alone. */
function variants(project, options) {
  project.write({
    'setup.ts': SETUP,
    'vitest.setup.config.js': configFor({ ...options, setup: 'setup.ts' }),
    'vitest.package.config.js': "export default { test: { projects: ['./vitest.plugin.config.js'] } }\n",
  })
  return Object.entries({ setup: 'with a setup module', package: "in a monorepo's package" }).map(([id, label]) => ({
    id,
    label: `**Us: plugin, ${label}**`,
    within: { must: 1.3, aim: 1.1 },
    run: () => runVitest(project, [...VITEST, 'run', `--config=vitest.${id}.config.js`]),
  }))
}

/**
 * The ways to run `files`, which lie in `suite/`. The command gets `flags` and no config file or, where flags
 * cannot say what `options` does, the plugin's config file.
 */
export function ours(
  project,
  { files, options = {}, builderOptions = options, flags = ['--config=vitest.plugin.config.js'] },
) {
  project.write({ 'vitest.plugin.config.js': configFor(options) })
  return [
    {
      id: 'plugin',
      label: '**Us: plugin**',
      run: () => runVitest(project, [...VITEST, 'run', '--config=vitest.plugin.config.js']),
    },
    { id: 'cli', label: '**Us: command**', run: () => runVitest(project, [...CLI, 'suite', ...flags]) },
    { id: 'builder', label: '**Us: builder**', run: builder(project, builderOptions, files) },
    ...variants(project, options),
  ]
}
