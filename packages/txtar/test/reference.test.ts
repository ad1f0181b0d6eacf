import fs from 'node:fs'
import { expect, test } from 'vitest'
import { NO_EXTENSIONS, temporaryDirectory } from '../../../test/support/format.ts'
import { BUILTINS } from '../src/commands/table.ts'
import { format, run } from './support.ts'

const commands = [...BUILTINS].sort(([a], [b]) => a.localeCompare(b))

test('docs/commands.md is made from the table (`npx vitest run reference -u` writes it)', async () => {
  const entries = commands.map(([name, { usage, summary, example, negatable }]) =>
    [
      `## ${name}`,
      `\`${negatable ? '[!] ' : ''}${`${name} ${usage}`.trimEnd()}\``,
      summary,
      `\`\`\`\n${example}\n\`\`\``,
    ].join('\n\n'),
  )
  const page = `# Commands

<!-- Made from the table in packages/txtar/src/commands. To change it, edit that and run: npx vitest run reference -u -->

These are the built-in commands of [\`.txtar\` scripts](txtar.md). \`[!]\` marks those that can be negated. A *source* is a file, or
[a word such as \`stdout\`](expectations.md#what-can-be-compared). Each example is a whole script.

${commands.map(([name]) => `[${name}](#${name})`).join(' · ')}

${entries.join('\n\n')}
`
  await expect(page).toMatchFileSnapshot('../../../docs/commands.md')
})

test.concurrent.for(commands)(
  'the example of %s uses it, passes check, and runs',
  async ([name, { example, tier }]) => {
    expect(example).toMatch(new RegExp(`^(\\[.*\\] )?(! )?${name}\\b`, 'm'))
    const root = temporaryDirectory()
    fs.writeFileSync(`${root}/shared.txtar`, '-- config.json --\n{}\n')
    const context = { root, programs: new Set(), extensions: NO_EXTENSIONS }
    expect(await format().check({ path: `${root}/a.txtar`, bytes: Buffer.from(example) }, context)).toEqual([])
    const judge = tier === 'semantic' ? { command: ['sh', '-c', 'exit 9'] } : undefined
    const { verdict, message } = await run(example, {}, { judge, root })
    expect([verdict, message]).toEqual(['pass', undefined])
  },
)
