import path from 'node:path'
import type { Problem } from '@testscript/runtime/errors'
import type { FileReport } from '@testscript/runtime/format'
import { describeEnding, findProgram } from '@testscript/runtime/process'
import { luaFile } from './emulator.ts'
import { runTool } from './tool.ts'

const TIMEOUT_MS = 120_000

/** What luacheck finds in `files`, if it is installed. A project's own `.luacheckrc` overrides our settings. */
export async function luacheck(files: string[], root: string): Promise<FileReport[]> {
  const program = findProgram('luacheck', process.env.PATH, root)
  const absent = { line: 0, message: 'luacheck is not installed, so Lua tests got only a syntax check', warning: true }
  if (!program) return files.slice(0, 1).map((file) => ({ file, problems: [absent] }))
  const flags = ['--formatter', 'plain', '--codes', '--default-config', luaFile('luacheckrc')]
  const { ending, stdout, stderr } = await runTool(program, [...flags, ...files], root, TIMEOUT_MS)
  const found = new Map(files.map((file): [string, Problem[]] => [file, []]))
  let count = 0
  for (const [, file = '', line = 0, message] of stdout.matchAll(
    /^(.+?)(?::(\d+):\d+)?: (\([EW]\d+\) .*|I\/O error.*)$/gm,
  )) {
    const absolute = path.resolve(root, file)
    const problems = found.get(absolute) ?? []
    found.set(absolute, problems)
    problems.push({ line: Number(line), message: `luacheck: ${message}` })
    count++
  }
  // 1 to 3 stand for findings. Any other failure, such as a bad .luacheckrc, must not look like a clean result.
  if (ending.code !== 0 && (count === 0 || (ending.code ?? Infinity) > 3))
    throw new Error(`luacheck ${describeEnding(ending)}\n${stdout}${stderr}`.trim())
  return [...found].map(([file, problems]) => ({ file, problems }))
}
