import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { codeOf, ScriptError } from '../../errors.ts'
import { statOf } from '../../stat.ts'

/** Windows must be told whether a link is to a folder. One that leads nowhere yet becomes a link to a file. */
export function symlink(target: string, link: string): void {
  const isFolder = statOf(path.resolve(path.dirname(link), target))?.isDirectory()
  try {
    fs.symlinkSync(target, link, isFolder ? 'dir' : 'file')
    // Wine reports success and makes nothing.
    if (fs.lstatSync(link, { throwIfNoEntry: false })) return
  } catch (error) {
    if (codeOf(error) !== 'EPERM') throw error
  }
  const advice = 'turn on Developer Mode, or begin the script with "[!symlink] skip"'
  throw new ScriptError('broken', `Windows does not let this user make symbolic links: ${advice}`)
}

let isAllowed: boolean | undefined

/** It takes Developer Mode or a privilege, so only trying will tell. */
export function canSymlink(): boolean {
  if (isAllowed !== undefined) return isAllowed
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'testscript-link-'))
  try {
    symlink('target', path.join(folder, 'link'))
    return (isAllowed = true)
  } catch {
    return (isAllowed = false)
  } finally {
    fs.rmSync(folder, { recursive: true, force: true })
  }
}
