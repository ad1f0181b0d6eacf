import fs from 'node:fs'
import path from 'node:path'
import { messageOf, ScriptError } from '@testscript/runtime/errors'
import { shippedFile, statOf } from '@testscript/runtime/files'
import { describeEnding, findProgram } from '@testscript/runtime/process'
import { excerpt } from '@testscript/runtime/text'
import { isMountable, type Mount } from './mounts.ts'
import { runTool } from './tool.ts'

const OLDEST = '2.8.3'
const VERSION_TIMEOUT_MS = 7000
const INSTALL = `Install CraftOS-PC v${OLDEST} or later (https://www.craftos-pc.cc) and put it on PATH, or give its path as the option craftos.executable.`

export function luaFile(name: string): string {
  return shippedFile(`packages/craftos/lua/${name}`)
}

/** Where the installers for macOS and Windows put it, neither of which changes PATH. Only the console build prints. */
function installedPaths(env: NodeJS.ProcessEnv): string[] {
  const applications = ['/Applications', env.HOME && path.join(env.HOME, 'Applications')]
  const programs = [env.ProgramFiles, env.LOCALAPPDATA && path.join(env.LOCALAPPDATA, 'Programs')]
  return [
    ...applications.flatMap((folder) => (folder ? path.join(folder, 'CraftOS-PC.app/Contents/MacOS/craftos') : [])),
    ...programs.flatMap((folder) => (folder ? path.join(folder, 'CraftOS-PC/CraftOS-PC_console.exe') : [])),
  ]
}

/** The program that the option `executable` names. Under its default name it may also be where it is installed. */
export function locateEmulator(
  executable: string,
  root: string,
  env: NodeJS.ProcessEnv = process.env,
): string | undefined {
  const names = executable === 'craftos' ? [executable, 'CraftOS-PC_console', ...installedPaths(env)] : [executable]
  return names.map((name) => findProgram(name, env.PATH, root)).find((file) => file !== undefined)
}

/** The path of an emulator that is new enough. */
export async function findEmulator(executable: string, root: string): Promise<string> {
  const refuse = (reason: string): never => {
    throw new ScriptError('setup', `${reason}\n${INSTALL}`)
  }
  const file =
    locateEmulator(executable, root) ??
    refuse(
      `CraftOS-PC was not found: there is no program "${executable}"${executable === path.basename(executable) ? ' on PATH' : ''}`,
    )
  const { ending, stdout, stderr } = await runTool(file, ['--version'], root, VERSION_TIMEOUT_MS).catch(
    (error: unknown) => refuse(`${file} --version ${messageOf(error)}`),
  )
  const version =
    /^CraftOS-PC v(\d+(?:\.\d+)*)/m.exec(stdout)?.[1] ??
    refuse(`${file} --version ${describeEnding(ending)}, and named no CraftOS-PC\n${excerpt(stdout + stderr)}`.trim())
  if (version.localeCompare(OLDEST, 'en', { numeric: true }) < 0)
    refuse(`CraftOS-PC v${version} at ${file} is older than v${OLDEST}`)
  return file
}

/** Without its ROM the emulator exits with status 0, and only its standard error tells. */
export function checkRom(stderr: string): void {
  if (!/Could not mount ROM|Couldn't load BIOS/.test(stderr)) return
  const advice = 'Install the ROM (craftos2-rom), or set craftos.executable to a script that passes --rom DIR.'
  throw new ScriptError('setup', `CraftOS-PC could not find its ROM\n${advice}\n${stderr.trim()}`)
}

/** HTTP and the update check are on unless a file says otherwise. Without `lastVersion`, a notice is printed. */
const OFFLINE = { http_enable: false, checkUpdates: false, lastVersion: `v${OLDEST}` }

/** Gives a save directory its settings, unless it has some. */
export function configure(directory: string, settings: Record<string, unknown> = {}): void {
  const file = path.join(directory, 'config/global.json')
  if (statOf(file)) return
  fs.mkdirSync(path.dirname(file), { recursive: true })
  fs.writeFileSync(file, `${JSON.stringify({ ...OFFLINE, ...settings }, undefined, 2)}\n`)
}

/** The flags for a computer with its data in `directory`, that sees `mounts` and our Lua, all read-only. */
export function computerFlags(directory: string, mounts: Mount[]): string[] {
  const overlay = overlayOf(directory)
  fs.rmSync(overlay, { recursive: true, force: true })
  fs.mkdirSync(overlay, { recursive: true })
  const named = mounts.flatMap((mount) => (mount.guest === '/' ? splitRoot(mount.host, overlay) : mount))
  // A mount at /a/b does not make /a exist.
  for (const { guest } of named)
    fs.mkdirSync(path.join(diskOf(directory), path.posix.dirname(guest)), { recursive: true })
  const all = [...named, { guest: '/', host: overlay }, { guest: '/.testscript/lua', host: luaFile('') }]
  return ['--directory', directory, ...all.flatMap(({ guest, host }) => ['--mount-ro', `${guest}=${host}`])]
}

/** The computer's own, writable disk. */
export function diskOf(directory: string): string {
  return path.join(directory, 'computer/0')
}

/** A scratch folder whose files show at the computer's root, behind those of its own disk. */
export function overlayOf(directory: string): string {
  return path.join(directory, 'overlay')
}

/** Nothing protects a mount at the root, where `fs.delete` would reach the host. So only copies are put there. */
function splitRoot(folder: string, overlay: string): Mount[] {
  const names = fs.readdirSync(folder).filter((name) => isMountable(name) && !/^(\.|rom$|node_modules$)/.test(name))
  return names.flatMap((name) => {
    const host = path.join(folder, name)
    if (statOf(host)?.isFile()) fs.copyFileSync(host, path.join(overlay, name), fs.constants.COPYFILE_FICLONE)
    return statOf(host)?.isDirectory() ? { guest: `/${name}`, host } : []
  })
}
