import path from 'node:path'
import { clockVariables } from '../clock/clock.ts'
import { sendRequest } from '../http/fetch.ts'
import { headerLines } from '../http/message.ts'
import { LOOPBACK, Servers } from '../http/servers.ts'
import { STUBS_VARIABLE } from '../platform/stubs/variable.ts'
import type { Command } from '../process/spawn.ts'
import { shippedFile } from '../shipped.ts'
import { configureGit } from '../world/git.ts'
import { Stubs } from '../world/stubs.ts'
import { ScriptDialogues } from './dialogues.ts'
import { checkOptions, withPattern } from './method-options.ts'
import type { FetchOptions, FetchResult, RouteOptions, ServerRequest, StubCall, WorldApi } from './world-api.ts'

type Environment = Command['env']

const GIT_IDENTITY = ['GIT_AUTHOR_NAME', 'GIT_AUTHOR_EMAIL', 'GIT_COMMITTER_NAME', 'GIT_COMMITTER_EMAIL']

/** What a script sets up around its programs: stubs, servers, the clock and Git. Each is made when it is first used. */
export abstract class ScriptWorld extends ScriptDialogues implements WorldApi {
  #stubs: Stubs | undefined
  #servers: Servers | undefined
  #hasClock = false
  #hasGitConfig = false

  /** A word as this kind of script would write it, on one line. */
  quoteWord(word: string): string {
    if (/^[^\s'#$]+$/.test(word)) return word
    const escape = (lineEnd: string): string => (lineEnd === '\n' ? "'\\n'" : "'\\r'")
    return `'${word.replaceAll("'", "''").replace(/[\n\r]/g, escape)}'`
  }

  /** Puts the stubs' directory on `PATH` ahead of need, so that a later stub holds for a program that is already running. */
  prepareStubs(): Stubs {
    return (this.#stubs ??= new Stubs(this))
  }

  stub(program: string, given: Parameters<Stubs['add']>[1] | RegExp | string = {}): void {
    const options = withPattern(given)
    checkOptions('stub', options)
    this.prepareStubs().add(program, options)
  }

  called(program: string, given: Parameters<Stubs['check']>[1] | RegExp | string = {}): StubCall[] {
    const options = withPattern(given)
    checkOptions('called', options)
    const dir = options.dir === undefined ? undefined : this.resolve(options.dir)
    return this.prepareStubs().check(program, { ...options, dir })
  }

  async server(variable: string, hostVariable?: string): Promise<string> {
    if (variable === hostVariable) this.usage(`${variable} cannot hold both the URL and the host`)
    const url = await this.#theServers.start(variable)
    const values = { [variable]: url, ...(hostVariable !== undefined && { [hostVariable]: new URL(url).host }) }
    for (const [name, value] of Object.entries(values)) {
      this.setEnv(name, value)
      this.run.addresses.set(name, value)
      this.run.log.line(`${name}=${value}`)
    }
    if (['http_proxy', 'HTTP_PROXY', 'all_proxy', 'ALL_PROXY'].some((name) => this.getEnv(name))) {
      const hosts = [this.getEnv('no_proxy') || this.getEnv('NO_PROXY'), LOOPBACK].filter(Boolean).join(',')
      for (const name of ['no_proxy', 'NO_PROXY']) this.setEnv(name, hosts)
    }
    return url
  }

  route(method: string, target: string, options: RouteOptions = {}): void {
    checkOptions('route', options)
    this.#theServers.add(method, target, options)
  }

  requested(method: string, target: string, options: Parameters<Servers['check']>[2] = {}): ServerRequest[] {
    checkOptions('requested', options)
    return this.#theServers.check(method, target, options)
  }

  async fetch(url: string, options: FetchOptions = {}): Promise<FetchResult> {
    checkOptions('fetch', options)
    const { log, scope } = this.run
    this.clearResult()
    let lines: Buffer = Buffer.alloc(0)
    this.sources.set('response-headers', () => lines)
    const { status, headers, body } = await sendRequest(url, options, scope.signal)
    lines = headerLines(headers)
    this.setOutput(body, Buffer.alloc(0))
    log.line(`[status ${status}]`)
    log.block('stdout', body)
    if (options.status === undefined ? status >= 400 : status !== options.status)
      this.fail(`${url} answered with status ${status}, expected ${options.status ?? 'one below 400'}`)
    return { status, headers, body: this.stdout }
  }

  clock(time: string | Date, options: { frozen?: boolean } = {}): void {
    checkOptions('clock', options)
    for (const [name, value] of Object.entries(clockVariables(time, options.frozen))) this.setEnv(name, value)
    this.#hasClock = true
  }

  gitconfig(settings: Record<string, string> = {}): void {
    const variables = configureGit(this.run.scope, settings, !this.#hasGitConfig)
    for (const [name, value] of Object.entries(variables)) this.setEnv(name, value)
    this.#hasGitConfig = true
  }

  /** Stubs come first, even before the programs in `bin`. */
  override get searchPath(): string {
    const searchPath = super.searchPath
    return this.#stubs ? [this.#stubs.directory, searchPath].filter(Boolean).join(path.delimiter) : searchPath
  }

  /** A program's variables, with what stubs, the clock and Git need. They are added at each start, so `env` cannot remove them. */
  protected completeEnvironment(given: Environment): Environment {
    const env = { ...given }
    // The host's identity would override the one in the configuration.
    if (this.#hasGitConfig) for (const name of GIT_IDENTITY) if (!this.variables.has(name)) delete env[name]
    if (this.#stubs) env[STUBS_VARIABLE] = this.#stubs.directory
    const preloads = [this.#hasClock ? 'dist/clock.cjs' : [], this.#stubs ? 'dist/stubs.cjs' : []].flat()
    const flags = preloads.map((file) => `--require="${shippedFile(file).replace(/["\\]/g, '\\$&')}"`)
    if (flags.length > 0) env.NODE_OPTIONS = [...flags, env.NODE_OPTIONS].filter(Boolean).join(' ')
    return env
  }

  get #theServers(): Servers {
    return (this.#servers ??= new Servers(this))
  }
}
