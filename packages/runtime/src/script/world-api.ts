// The part of `Script` that sets up what a program finds around it: other programs, servers, the time and Git.

export interface StubOptions {
  /** Answers only calls whose arguments, joined by spaces, match. */
  pattern?: RegExp | string
  /** The exit status. The default is 0. */
  exit?: number
  stdout?: string | Uint8Array
  stderr?: string | Uint8Array
  /** Reads the call's standard input to its end, for the source `call-input`. */
  stdin?: boolean
  /** Milliseconds to wait before answering. */
  delay?: number
  /** Answers one call only, before any stub that is not marked so. */
  once?: boolean
}

export interface CalledOptions {
  /** Counts only calls whose arguments, joined by spaces, match. */
  pattern?: RegExp | string
  /** Counts only calls that were made in this directory. */
  dir?: string
  /** The exact number of calls. Without it, there must be at least one. */
  count?: number
}

/** A call that a stub received. */
export interface StubCall {
  program: string
  args: string[]
  cwd: string
}

export interface RouteOptions {
  /** The default is 200. */
  status?: number
  headers?: Record<string, string | string[]>
  /** Text and bytes are sent as they are, and anything else as JSON. */
  body?: string | Uint8Array | object
  /** Milliseconds to wait before answering. */
  delay?: number
  /** Answers one request only, before any route that is not marked so. */
  once?: boolean
  /** Closes the connection in place of an answer. */
  drop?: boolean
  /** The variable of the server that answers. The default is the server that was started last. */
  server?: string
}

export interface RequestedOptions {
  /** Counts only requests with these headers. A value may hold `[..]`. */
  headers?: Record<string, string | string[]>
  /** Counts only requests whose body matches. */
  body?: RegExp | string
  /** Counts only requests to the server with this variable. */
  server?: string
  /** The exact number of requests. Without it, there must be at least one. */
  count?: number
}

/** A request that one of the script's servers received. */
export interface ServerRequest {
  /** The variable of that server. */
  server: string
  method: string
  /** The path and the query, as they were sent. */
  url: string
  /** The names are in lower case. */
  headers: Record<string, string>
  body: Buffer
}

export interface FetchOptions {
  /** The default is `GET` or, with a body, `POST`. */
  method?: string
  headers?: Record<string, string | string[]>
  /** Text and bytes are sent as they are, and anything else as JSON. */
  body?: string | Uint8Array | object
  /** The status that the answer must have. Without it, any below 400 will do. */
  status?: number
}

export interface FetchResult {
  status: number
  /** The names are in lower case. */
  headers: Record<string, string>
  body: string
}

export interface WorldApi {
  /** From here on, whatever starts `program` by name gets this answer. A call that no stub matches fails the script. */
  stub(program: string, options?: StubOptions | RegExp | string): void
  /** Checks that a stub received such a call, and returns those that it did. */
  called(program: string, options?: CalledOptions | RegExp | string): StubCall[]
  /** Starts an HTTP server on loopback, sets the variable to its URL, and returns that URL. A second gets its host and port. */
  server(variable: string, hostVariable?: string): Promise<string>
  /** Adds an answer to a server. `path` may hold `[..]`. A request that no route matches fails the script. */
  route(method: string, path: string, options?: RouteOptions): void
  /** Checks that a server received such a request, and returns those that it did. */
  requested(method: string, path: string, options?: RequestedOptions): ServerRequest[]
  /** Asks a server that is under test. The body of its answer becomes `stdout`. */
  fetch(url: string, options?: FetchOptions): Promise<FetchResult>
  /** Sets the time at which each later Node program starts, and Git's dates. With `frozen`, it does not run on. */
  clock(time: string | Date, options?: { frozen?: boolean }): void
  /** Gives Git an identity and the branch name `main`, with any further settings, in place of the machine's own. */
  gitconfig(settings?: Record<string, string>): void
}
