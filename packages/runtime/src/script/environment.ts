import path from 'node:path'
import { isWithin, realPathOf } from '../files.ts'
import { platform } from '../platform/index.ts'

/** These variables point to the user's own repository, settings, keys and sessions, so a script must not inherit them. */
const PERSONAL = new RegExp(
  `^(?:${[
    // A hook sets GIT_DIR and GIT_INDEX_FILE. What stays only names a person or describes the machine.
    'GIT_(?!(?:AUTHOR|COMMITTER)_(?:NAME|EMAIL)$|EXEC_PATH$|SSL_).*',
    'HG_.*|HGRCPATH|JJ_CONFIG',
    'XDG_(?:CONFIG|DATA|STATE|CACHE|BIN)_HOME|XDG_RUNTIME_DIR|ZDOTDIR|BASH_ENV|ENV|HISTFILE|OLDPWD',
    'SSH_AUTH_SOCK|SSH_AGENT_PID|GNUPGHOME|GPG_AGENT_INFO|DBUS_SESSION_BUS_ADDRESS|TMUX|TMUX_PANE|STY',
    'KUBECONFIG|DOCKER_CONFIG|AWS_CONFIG_FILE|AWS_SHARED_CREDENTIALS_FILE|GH_CONFIG_DIR',
    // `npm test` sets these.
    'INIT_CWD|npm_config_(?:(?:local_|global_)?prefix|userconfig|globalconfig)|npm_package_json|NPM_CONFIG_USERCONFIG',
    'GITHUB_(?:ENV|PATH|OUTPUT|STATE|STEP_SUMMARY)',
  ].join('|')})$`,
)

/** These stay as they are, since many people install programs in their home, and programs are only read. */
const FINDS_PROGRAMS = /^(PATH|SHELL|LD_LIBRARY_PATH|DYLD_\w+)$/
const TEMPORARY = /^(TMPDIR|TMP|TEMP)$/

/** Variables with the names that the rest of the code looks for, such as `PATH` for `Path` and `HOME` for `USERPROFILE`. */
export function withUsualNames(variables: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const usual = ['PATH', 'HOME']
  const renamed = Object.entries(variables).map(
    ([name, value]) => [usual.find((each) => each === platform.variableKey(name)) ?? name, value] as const,
  )
  const home = platform.synonymsOf('HOME').flatMap((name) => variables[name] ?? [])[0]
  return { ...Object.fromEntries(renamed), ...(home && { HOME: home }) }
}

/** The host's variables, without what would lead a script to the user's own things. */
class HostEnvironment {
  readonly #kept: Record<string, string> = {}
  /** For each variable that points into the real home, its entries. Those in the home are relative to it. */
  readonly #atHome = new Map<string, { entry: string; isAtHome: boolean }[]>()

  /** `root` is the project's. It mostly lies in the home too, and a variable may well point into it. */
  constructor(variables: NodeJS.ProcessEnv, root: string) {
    const given = variables.HOME ?? ''
    const isHome = path.isAbsolute(given) && path.dirname(given) !== given
    const homes = isHome ? [given, realPathOf(given)] : []
    const holdsHome = homes.some((home) => isWithin(root, home))
    const locate = (entry: string): { entry: string; isAtHome: boolean } => {
      const isOutside = !path.isAbsolute(entry) || (!holdsHome && isWithin(root, entry))
      const home = isOutside ? undefined : homes.find((each) => isWithin(each, entry))
      return home === undefined ? { entry, isAtHome: false } : { entry: path.relative(home, entry), isAtHome: true }
    }
    for (const [name, value] of Object.entries(variables)) {
      if (value === undefined || name === 'HOME' || PERSONAL.test(name)) continue
      const entries = FINDS_PROGRAMS.test(name) ? [] : value.split(path.delimiter).map(locate)
      if (entries.some(({ isAtHome }) => isAtHome)) this.#atHome.set(name, entries)
      else this.#kept[name] = value
    }
  }

  /**
   * The variables for a script whose home is `home`. One that pointed into the real home points to the same place in
   * that. It is not dropped, since `rm -rf "$CACHE/"*` would then be far worse.
   */
  forHome(home: string, makeTemporary: () => string): Record<string, string> {
    const variables = { ...this.#kept }
    for (const [name, entries] of this.#atHome) {
      variables[name] = TEMPORARY.test(name)
        ? makeTemporary()
        : entries.map(({ entry, isAtHome }) => (isAtHome ? path.join(home, entry) : entry)).join(path.delimiter)
    }
    return variables
  }
}

const environments = new WeakMap<NodeJS.ProcessEnv, HostEnvironment>()

/** Many scripts share one set of host variables, so it is analysed only once. */
export function hostEnvironment(variables: NodeJS.ProcessEnv, root: string): HostEnvironment {
  const environment = environments.get(variables) ?? new HostEnvironment(variables, root)
  environments.set(variables, environment)
  return environment
}
