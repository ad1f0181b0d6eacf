import { once } from 'node:events'
import type { IncomingMessage, ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'
import type { CaseRun } from '../case/run-case.ts'
import { ScriptError } from '../errors.ts'
import { quote } from '../report/excerpt.ts'
import { didYouMean } from '../report/suggest.ts'
import type { RequestedOptions, RouteOptions, ServerRequest } from '../script/world-api.ts'
import { fitsWildcards } from '../wildcards.ts'
import {
  checkArrivals,
  checkDelay,
  checkRange,
  listing,
  takeRule,
  type TextPattern,
  toTextPattern,
  Unexpected,
} from '../world/answers.ts'
import { checkHeaders, encodeBody, headerLines, headersOf, readBody } from './message.ts'
import { checkTarget, fitsTarget, readTarget, type Target } from './target.ts'

export const LOOPBACK = '127.0.0.1'

interface Route extends Omit<RouteOptions, 'body'> {
  body: Buffer | undefined
  target: Target
  written: string
}

/** What servers need of their script. */
interface ServerOwner {
  run: CaseRun
  sources: Map<string, () => Buffer>
}

export function checkRoute(method: string, path: string, options: RouteOptions): void {
  checkTarget(method, path)
  checkRange('a status', options.status, 200, 599)
  checkHeaders(options.headers)
  checkDelay(options.delay)
  if (options.drop && (options.status ?? options.body ?? options.headers) !== undefined)
    throw new ScriptError('broken', 'a route that drops the connection has no status, headers or body')
}

/** A script's HTTP servers, and the requests that they have received. */
export class Servers {
  readonly #owner: ServerOwner
  /** By the server's variable, in starting order. */
  readonly #routes = new Map<string, Route[]>()
  readonly #requests: { request: ServerRequest; target: Target }[] = []
  readonly #unexpected: Unexpected

  constructor(owner: ServerOwner) {
    this.#owner = owner
    this.#unexpected = new Unexpected(owner.run, () => this.#arrived())
  }

  get isEmpty(): boolean {
    return this.#routes.size === 0
  }

  /** Returns the server's URL. */
  async start(name: string): Promise<string> {
    const { run } = this.#owner
    if (this.#routes.has(name)) throw new ScriptError('broken', `a server is already called ${name}`)
    const { createServer } = await import('node:http')
    run.scope.signal.throwIfAborted()
    if (this.isEmpty) this.#addSources()
    const routes: Route[] = []
    this.#routes.set(name, routes)
    // The script's time limit is the only one. Closing an idle connection could race with the program's next request.
    const limits = { keepAliveTimeout: 0, requestTimeout: 0, headersTimeout: 0, requireHostHeader: false }
    const server = createServer(limits, (message, response) => {
      this.#answer(name, routes, message, response).catch((error: unknown) => {
        response.destroy()
        if (error instanceof ScriptError) run.scope.abort(error)
      })
    })
    server.on('connect', ({ url }, socket) => {
      this.#unexpected.report(`${name} was asked to be a proxy, which it cannot be: CONNECT ${url}`)
      socket.destroy()
    })
    server.on('clientError', (error: NodeJS.ErrnoException, socket) => {
      if (error.code?.startsWith('HPE_') && error.code !== 'HPE_INVALID_EOF_STATE')
        this.#unexpected.report(`${name} was sent something that is not plain HTTP (${error.message})`)
      socket.destroy()
    })
    run.onFinish(() => server.close().closeAllConnections())
    await once(server.listen(0, LOOPBACK), 'listening')
    return `http://${LOOPBACK}:${(server.address() as AddressInfo).port}`
  }

  add(method: string, path: string, options: RouteOptions): void {
    checkRoute(method, path, options)
    const route = { ...options, ...encodeBody(options), target: readTarget(method, path), written: `${method} ${path}` }
    this.#routesOf(options.server).push(route)
  }

  check(
    method: string,
    path: string,
    options: Omit<RequestedOptions, 'body'> & { body?: TextPattern | string },
  ): ServerRequest[] {
    checkTarget(method, path)
    checkHeaders(options.headers)
    const { server, count } = options
    this.#routesOf(server)
    const wanted = readTarget(method, path)
    const body = toTextPattern(options.body)
    const headers = Object.entries(options.headers ?? {}).flatMap(([name, values]) =>
      [values].flat().map((value) => ({ name: name.toLowerCase(), value })),
    )
    const near = this.#requests.flatMap(({ request, target }) =>
      fitsTarget(target, wanted) && (server ?? request.server) === request.server ? request : [],
    )
    const found = near.filter(
      (request) =>
        headers.every(
          ({ name, value }) =>
            Object.hasOwn(request.headers, name) && fitsWildcards(request.headers[name] ?? '', value),
        ) &&
        (body?.test(request.body.toString()) ?? true),
    )
    const conditions = [
      ...headers.map(({ name, value }) => quote(`${name}: ${value}`)),
      ...(body ? [`a body matching ${quote(body.source)}`] : []),
    ]
    const what = `request for ${method} ${path}${conditions.length > 0 ? ` with ${conditions.join(' and ')}` : ''}`
    checkArrivals(what, found.length, count, () => {
      const last = conditions.length > 0 ? (found.at(-1) ?? near.at(-1)) : undefined
      if (!last) return this.#arrived()
      const whole = `${headerLines(last.headers).toString()}\n${last.body.toString()}`.trimEnd()
      return `${this.#arrived()}\n${listing(`${last.method} ${last.url}`, [whole])}`
    })
    return found
  }

  #routesOf(name: string | undefined): Route[] {
    const routes = name === undefined ? [...this.#routes.values()].at(-1) : this.#routes.get(name)
    if (routes) return routes
    if (name === undefined) throw new ScriptError('broken', 'there is no server yet; start one with "server VAR"')
    throw new ScriptError('broken', `there is no server called ${name}${didYouMean(name, this.#routes.keys())}`)
  }

  #addSources(): void {
    const last = (): ServerRequest => {
      const { request } = this.#requests.at(-1) ?? {}
      if (request) return request
      throw new ScriptError('broken', 'no request has arrived')
    }
    const lines = (): string[] => this.#requests.map(({ request }) => `${request.method} ${request.url}\n`)
    this.#owner.sources.set('requests', () => Buffer.from(lines().join('')))
    this.#owner.sources.set('request-body', () => last().body)
    this.#owner.sources.set('request-headers', () => headerLines(last().headers))
  }

  async #answer(server: string, routes: Route[], message: IncomingMessage, response: ServerResponse): Promise<void> {
    const { run } = this.#owner
    const { method = '', url = '' } = message
    const request: ServerRequest = { server, method, url, headers: headersOf(message), body: Buffer.alloc(0) }
    const target = readTarget(method, url)
    this.#requests.push({ request, target })
    const route = takeRule(routes, (each) => fitsTarget(target, each.target)) ?? this.#refuse(request, routes)
    const { status = 200, headers = {}, body, delay, drop } = route
    run.log.line(`[request] ${this.#lineOf(request)}: ${drop ? 'dropped' : status}`)
    request.body = await readBody(message)
    if (delay) await sleep(delay, undefined, { signal: run.scope.signal })
    if (drop) return void response.destroy()
    response.statusCode = status
    // The real date would contradict `clock`, and differ from run to run.
    response.sendDate = false
    if (method === 'HEAD' && body) response.setHeader('Content-Length', body.length)
    for (const [name, value] of Object.entries(headers)) response.setHeader(name, value)
    response.end(body)
  }

  #refuse(request: ServerRequest, routes: Route[]): Partial<Route> {
    const message = `no route matches the request: ${this.#lineOf(request)}`
    const left = routes.map(({ written }) => written)
    this.#unexpected.report(`${message}\n${listing('routes left', left)}`)
    return { status: 501, ...encodeBody({ body: `${message}\n` }) }
  }

  #lineOf({ server, method, url }: ServerRequest): string {
    return `${method} ${this.#routes.size > 1 ? `$${server}` : ''}${url}`
  }

  #arrived(): string {
    const lines = this.#requests.map(({ request }) => this.#lineOf(request))
    return listing('requests', lines)
  }
}
