import { ScriptError } from '@testscript/runtime/errors'
import { quote } from '@testscript/runtime/text'
import {
  checkFetch,
  checkHeaders,
  checkRoute,
  checkTarget,
  type HeaderValues,
  withType,
} from '@testscript/runtime/world'
import type { DialectRules } from '../dialects/rules.ts'
import { expandedFile } from '../expansion.ts'
import type { TxtarScript } from '../script.ts'
import { type Builtins, usageError } from './builtin.ts'
import { type Flags, readCount, readDelay, readFlags, readNumber } from './flags.ts'
import { readTextPattern } from './stubs.ts'

const HEADERS = "[-header='Name: value']…"
const ROUTE = `[-status=N] ${HEADERS} [-delay=D] [-once] [-drop] [-expand] [-server=VAR] METHOD PATH [file]`
const REQUESTED = `[-count=N] ${HEADERS} [-body=PATTERN] [-save=FILE] [-server=VAR] METHOD PATH`
const FETCH = `[-method=M] ${HEADERS} [-body=FILE] [-status=N] URL`

function readHeaders(flags: Flags): HeaderValues | undefined {
  const headers = new Map<string, string[]>()
  for (const line of flags.get('header') ?? []) {
    const colon = line.indexOf(':')
    if (colon < 1) throw usageError(`a header is written 'Name: value', not ${quote(line)}`)
    const written = line.slice(0, colon)
    const name = [...headers.keys()].find((each) => each.toLowerCase() === written.toLowerCase()) ?? written
    headers.set(name, [...(headers.get(name) ?? []), line.slice(colon + 1).trim()])
  }
  if (headers.size === 0) return undefined
  // Node takes a list only for a header that may be repeated.
  return Object.fromEntries([...headers].map(([name, values]) => [name, values.length > 1 ? values : values.join()]))
}

/** A source as a body, typed by its extension. */
async function readBody(script: TxtarScript, source: string | undefined, headers: HeaderValues | undefined) {
  if (source === undefined) return { headers, body: undefined }
  const { lookup } = await import('mrmime')
  const type = source.includes('.') ? lookup(source) : 'text/plain'
  return { headers: withType(headers, type), body: script.readBytes(source) }
}

function readRoute(args: string[]) {
  const { flags, operands } = readFlags('route', ROUTE, args, [2, 3])
  const [method = '', path = '', file] = operands
  if (flags.has('expand') && file === undefined) throw usageError('-expand needs a file')
  const options = {
    status: readNumber(flags, 'status'),
    headers: readHeaders(flags),
    delay: readDelay(flags),
    once: flags.has('once'),
    drop: flags.has('drop'),
    server: flags.get('server')?.[0],
  }
  checkRoute(method, path, { ...options, body: file })
  return { method, path, file, options, expand: flags.has('expand') }
}

async function readRequested(args: string[], { negated, dialect }: { negated: boolean; dialect: DialectRules }) {
  const { flags, operands } = readFlags('requested', REQUESTED, args, [2, 2])
  const [method = '', path = ''] = operands
  const options = {
    count: readCount(flags, negated),
    headers: readHeaders(flags),
    body: await readTextPattern(flags.get('body')?.[0], dialect),
    server: flags.get('server')?.[0],
  }
  if (flags.has('save') && options.count === 0) throw usageError('-save needs a request, so it cannot be negated')
  checkTarget(method, path)
  checkHeaders(options.headers)
  return { method, path, options, save: flags.get('save')?.[0] }
}

function readFetch(args: string[]) {
  const { flags, operands } = readFlags('fetch', FETCH, args, [1, 1])
  const [url = ''] = operands
  const options = { method: flags.get('method')?.[0], headers: readHeaders(flags), status: readNumber(flags, 'status') }
  checkFetch(url, options)
  return { url, options, file: flags.get('body')?.[0] }
}

async function fetch(script: TxtarScript, args: string[]): Promise<void> {
  const { url, options, file } = readFetch(args)
  const request = { ...options, ...(await readBody(script, file, options.headers)) }
  let status: number
  try {
    ;({ status } = await script.fetch(url, request))
  } catch (error) {
    if (!script.negated || !(error instanceof ScriptError) || error.kind !== 'unmet') throw error
    return script.log(`[failed as expected: ${error.message}]`)
  }
  if (script.negated) script.fail(`${url} answered with status ${status}, which was not expected`)
}

export const httpCommands: Builtins = {
  server: {
    usage: 'VAR [HOST_VAR]',
    summary:
      'Starts a [mock HTTP server](http.md) on loopback, and sets the variable to its URL, with no final slash. A ' +
      'second variable gets its host and port. The sources `requests`, `request-body` and `request-headers` show ' +
      'what it has received.',
    example: 'server API\nroute GET /ping\nfetch $API/ping\ncmp requests want\n-- want --\nGET /ping',
    arity: [1, 2],
    sources: ['requests', 'request-body', 'request-headers'],
    run: (script, [name = '', host]) => script.server(name, host),
  },
  route: {
    usage: ROUTE,
    summary:
      'Adds a [response](http.md#giving-responses) to the latest mock server. The file is the body, and its ' +
      'extension sets the `Content-Type`. `PATH` can contain `[..]`. If several routes match, the latest one ' +
      'responds. Routes with `-once` are used first, in order, for one request each. A request that no route ' +
      'matches gets status 501, and fails the script.',
    example:
      'server API\nroute GET /users/[..] user.json\nfetch $API/users/7\nstdout Ada\n-- user.json --\n{"name": "Ada"}',
    arity: [2, Infinity],
    validate: readRoute,
    async run(script, args) {
      const { method, path, file, options, expand } = readRoute(args)
      const { headers, body } = await readBody(script, file, options.headers)
      script.route(method, path, { ...options, headers, body: body && expand ? expandedFile(script, body) : body })
    },
  },
  requested: {
    usage: REQUESTED,
    summary:
      'Checks that a mock server received a matching request. `PATH` and the value of `-header` can contain `[..]`. ' +
      '`-count` requires exactly that many requests. `-save` writes the body of the last matching request to a ' +
      'file.',
    example:
      "server API\nroute GET /me\nfetch -header='Authorization: Bearer abc' $API/me\n" +
      "requested -header='Authorization: Bearer [..]' GET /me\n! requested DELETE /[..]",
    arity: [2, Infinity],
    negatable: true,
    validate: readRequested,
    async run(script, args) {
      const { method, path, options, save } = await readRequested(args, script)
      const last = script.requested(method, path, options).at(-1)
      if (last && save !== undefined) script.write(save, last.body)
    },
  },
  fetch: {
    usage: FETCH,
    summary:
      'Sends an HTTP request to [your server](servers.md#sending-requests), and does not follow redirects. The ' +
      "response's body becomes `stdout`, and its headers the source `response-headers`. The status must be below " +
      '400, or equal to `-status`. Under `!`, the line passes if it is not, or if nothing answers. `-body` sends a ' +
      'file, and makes `POST` the default method.',
    example: 'server API\nroute -status=404 GET /gone\nfetch -status=404 $API/gone\n! fetch $API/gone',
    arity: [1, Infinity],
    sources: ['response-headers'],
    negatable: true,
    validate: readFetch,
    run: fetch,
  },
}
