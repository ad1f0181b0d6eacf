import fs from 'node:fs'
import path from 'node:path'
import { type PreparedProgram, runsInNode } from '@testscript/programs'
import { shippedFile } from '@testscript/runtime/files'
import { processContext } from '@testscript/runtime/process'
import type { Inspection, InspectOptions } from './options.ts'

const POLL_MS = 50

/** Has each run of a Node program open an inspector, and shows its address to the user. */
export function withInspector(
  programs: ReadonlyMap<string, PreparedProgram>,
  options: InspectOptions,
): Map<string, PreparedProgram> {
  const directory = processContext().makeDirectory()
  const announcements = path.join(directory, 'announcements')
  relay(announcements)
  const inspect = (name: string, program: PreparedProgram, index: number): PreparedProgram => {
    if ('error' in program) return program
    const args = program.args.length > 0 ? program.args : [program.file]
    const entry = args.at(-1) ?? ''
    if (!runsInNode(entry)) return program
    const preload = path.join(directory, `inspect-${index}.cjs`)
    const inspection: Inspection = { ...options, name, entry, announcements }
    fs.writeFileSync(
      preload,
      `require(${JSON.stringify(shippedFile('dist/inspect.cjs'))}).inspect(${JSON.stringify(inspection)})\n`,
    )
    // The first flag keeps Node from printing the address, and tells the launcher that source maps are wanted.
    const flags = ['--inspect-publish-uid=http', `--require=${preload}`]
    return { ...program, file: process.execPath, args: [...args.slice(0, -1), ...flags, entry] }
  }
  return new Map([...programs].map(([name, program], index) => [name, inspect(name, program, index)]))
}

/** Prints what is added to a file. The program's own standard error would not do, since a shell may send it anywhere. */
function relay(file: string): void {
  fs.writeFileSync(file, '')
  const descriptor = fs.openSync(file, 'r')
  setInterval(() => {
    const added = fs.readFileSync(descriptor)
    if (added.length > 0) process.stderr.write(added)
  }, POLL_MS).unref()
}
