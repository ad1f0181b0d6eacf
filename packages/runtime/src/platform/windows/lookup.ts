import path from 'node:path'
import { headOf } from '../../process/program-kind.ts'
import { statOf } from '../../stat.ts'

/** What Windows or cmd.exe can start. `PATHEXT` also lists `.js` and others, which would open in Windows Script Host. */
const EXTENSIONS = ['.com', '.exe', '.bat', '.cmd']

/** This starts a shell in a Linux machine, which has other paths and other processes. */
const WSL_BASH = /\\(System32|WindowsApps)\\bash\.exe$/i

function hasExtension(file: string): boolean {
  return EXTENSIONS.includes(path.extname(file).toLowerCase())
}

/** The file that starts when `file` is asked for. Beside each of npm's batch files lies a script of the bare name. */
function complete(file: string): string | undefined {
  const candidates = [...(hasExtension(file) ? [file] : []), ...EXTENSIONS.map((extension) => file + extension)]
  const found = candidates.find((each) => statOf(each)?.isFile())
  return found ?? (statOf(file)?.isFile() && headOf(file)?.startsWith('#!') ? file : undefined)
}

export function programName(file: string): string {
  return hasExtension(file) ? path.parse(file).name : file
}

export function isPath(name: string): boolean {
  return /[\\/]/.test(name)
}

export function findProgram(name: string, searchPath: string | undefined, cwd: string): string | undefined {
  if (isPath(name)) {
    const file = path.resolve(cwd, name)
    // Git's shells give themselves a /bin and a /usr/bin, which other programs do not see.
    const systemProgram = /^\w:(?:\\usr(?:\\local)?)?\\bin\\([^\\]+)$/.exec(file)?.[1]
    return complete(file) ?? (systemProgram && findProgram(systemProgram, searchPath, cwd))
  }
  for (const directory of searchPath?.split(path.delimiter) ?? []) {
    const file = directory && complete(path.resolve(cwd, directory.replaceAll('"', ''), name))
    if (file && !WSL_BASH.test(file)) return file
  }
  return undefined
}

export function whyUnstartable(file: string, searchPath: string | undefined): string | undefined {
  const stats = statOf(file)
  if (!stats) return 'no such file'
  if (!stats.isFile()) return 'it is not a file'
  if (hasExtension(file)) return undefined
  const interpreter = /^#! ?(?:\S*\/env )?(?:\S*\/)?(\S+)/.exec(headOf(file) ?? '')?.[1]
  if (interpreter === undefined) return 'it is not an .exe, .cmd or .bat file and has no #! line'
  if (searchPath === undefined || findProgram(interpreter, searchPath, path.dirname(file))) return undefined
  return `its interpreter ${interpreter} was not found on PATH`
}
