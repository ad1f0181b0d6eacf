import path from 'node:path'
import { isWithin } from '@testscript/runtime/files'
import { escapePath, globSync } from 'tinyglobby'
import { type Mount, toGuest } from './mounts.ts'

/** For an error of `require`: where the project has that module, and the options with which it would be found. */
export function missingModuleHint(message: string, mounts: Mount[], root: string): string | undefined {
  const [, name, reasons = ''] = /module '([^'\n]+)' not found:(.*)/s.exec(message) ?? []
  // A syntax error in the module is reported in the same words.
  if (name === undefined || /:\d+: /.test(reasons)) return undefined
  const stem = name.replaceAll('.', '/').replace(/^\/+/, '')
  const endings = [`${stem}.lua`, `${stem}/init.lua`]
  const patterns = endings.map((ending) => `**/${escapePath(ending)}`)
  const [file] = globSync(patterns, { cwd: root, ignore: ['**/node_modules/**'] }).sort((a, b) => a.length - b.length)
  if (file === undefined) return undefined

  const mounted = toGuest(mounts, path.join(root, file))
  const guest = mounted ?? `/${file}`
  const folder = path.posix.dirname(file).split('/')[0] ?? '.'
  const options = mounted ? [] : [`mounts: ${showMounts(mounts, folder, root)}`]
  const isSearched = [guest, guest.slice(1)].some((form) => reasons.includes(`no file '${form}'`))
  const ending = endings.find((each) => guest.endsWith(`/${each}`))
  if (!isSearched && ending && !name.startsWith('/'))
    options.push(`packagePath: '${guest.slice(0, -ending.length)}?${ending.slice(stem.length)}'`)
  const reason = mounted
    ? `The computer sees ${file} as ${guest}, where require does not look.`
    : `The project has ${file}, but ${folder === '.' ? 'its root folder' : `the folder ${folder}`} is not mounted.`
  return options.length > 0 ? `${reason} Set the option craftos: { ${options.join(', ')} }` : reason
}

/** The present mounts and one more folder, as the user would write them. */
function showMounts(mounts: Mount[], folder: string, root: string): string {
  const relative = (host: string): string =>
    (isWithin(root, host) ? path.relative(root, host) || '.' : host).replaceAll(path.sep, '/')
  const pairs = [
    ...mounts.map(({ guest, host }) => [guest, relative(host)] as const),
    [path.posix.resolve('/', folder), folder] as const,
  ]
  return pairs.every(([guest, host]) => guest === `/${host}`)
    ? `[${pairs.map(([, host]) => `'${host}'`).join(', ')}]`
    : `{ ${pairs.map(([guest, host]) => `'${guest}': '${host}'`).join(', ')} }`
}
