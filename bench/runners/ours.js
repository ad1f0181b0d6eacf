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

/**
 * The three ways to run `files`, which lie in `suite/`. The command gets `flags` and no config file or, where flags
 * cannot say what `options` does, the plugin's config file.
 */
export function ours(
  project,
  { files, options = {}, builderOptions = options, flags = ['--config=plugin.config.js'] },
) {
  project.write({ 'plugin.config.js': configFor(options) })
  return [
    {
      id: 'plugin',
      label: '**Us: plugin**',
      run: () => runVitest(project, [...VITEST, 'run', '--config=plugin.config.js']),
    },
    { id: 'cli', label: '**Us: command**', run: () => runVitest(project, [...CLI, 'suite', ...flags]) },
    { id: 'builder', label: '**Us: builder**', run: builder(project, builderOptions, files) },
  ]
}
