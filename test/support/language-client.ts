import { pathToFileURL } from 'node:url'
import { expect, vi } from 'vitest'
import { createMessageConnection } from 'vscode-languageserver/node.js'
import { product } from './install.ts'

/** The place of `‸` in a text, and the text without it. */
function withCursor(marked) {
  const before = marked.slice(0, marked.indexOf('‸')).split('\n')
  return { text: marked.replace('‸', ''), position: { line: before.length - 1, character: before.at(-1).length } }
}

/** An editor's end of `vitest-testscript lsp`. */
export class LanguageClient {
  /** All that the server has written to standard output. */
  written = Buffer.alloc(0)
  #versions = new Map()
  #published = new Map()

  static async start(project, folder = '.') {
    const client = new LanguageClient()
    const options = { stdin: 'pipe', buffer: false, all: false, stderr: 'ignore' }
    const server = project.node([`${product}/dist/cli.js`, 'lsp', '--stdio'], options)
    server.stdout.on('data', (chunk) => (client.written = Buffer.concat([client.written, chunk])))
    const connection = createMessageConnection(server.stdout, server.stdin)
    Object.assign(client, { project, server, connection })
    connection.onNotification('textDocument/publishDiagnostics', (each) => void client.#published.set(each.uri, each))
    connection.listen()
    const workspaceFolders = [{ uri: client.uriOf(folder), name: 'project' }]
    await connection.sendRequest('initialize', { processId: null, rootUri: null, capabilities: {}, workspaceFolders })
    await connection.sendNotification('initialized', {})
    return client
  }

  uriOf(file) {
    return file.startsWith('untitled:') ? file : pathToFileURL(this.project.path(file)).href
  }

  /** Opens the file with this text, or changes it, and saves nothing. */
  async type(file, text, languageId = /\.txtar$|^untitled:/.test(file) ? 'txtar' : 'other') {
    const uri = this.uriOf(file)
    const version = (this.#versions.get(uri) ?? 0) + 1
    this.#versions.set(uri, version)
    await this.connection.sendNotification(`textDocument/${version === 1 ? 'didOpen' : 'didChange'}`, {
      textDocument: { uri, version, languageId, text },
      contentChanges: [{ text }],
    })
  }

  /** The latest diagnostics for the text that the file has now. */
  diagnostics(file) {
    const uri = this.uriOf(file)
    const current = () => {
      expect(this.#published.get(uri)?.version).toBe(this.#versions.get(uri))
      return this.#published.get(uri).diagnostics
    }
    return vi.waitFor(current, { timeout: 80_000, interval: 20 })
  }

  /** As `check` would print them. */
  async problems(file, text) {
    if (text !== undefined) await this.type(file, text)
    return (await this.diagnostics(file)).map(
      ({ range, severity, message }) => `${range.start.line + 1}: ${severity === 2 ? 'warning: ' : ''}${message}`,
    )
  }

  /** Makes a request at the `‸` in the text. */
  async ask(method, marked, file = 'a.txtar') {
    const { text, position } = withCursor(marked)
    await this.type(file, text)
    return this.connection.sendRequest(`textDocument/${method}`, { textDocument: { uri: this.uriOf(file) }, position })
  }

  async labels(marked, file) {
    return (await this.ask('completion', marked, file)).map(({ label }) => label)
  }

  /** The cursor's line, once the completion with this label has been accepted. */
  async accept(marked, label) {
    const { range, newText } = (await this.ask('completion', marked)).find((each) => each.label === label).textEdit
    const line = withCursor(marked).text.split(/\r?\n/)[range.start.line]
    return line.slice(0, range.start.character) + newText + line.slice(range.end.character)
  }

  /** Leaves as an editor does, and gives the server's exit status. */
  async stop() {
    await this.connection.sendRequest('shutdown')
    await this.connection.sendNotification('exit')
    const { exitCode } = await this.server
    this.connection.dispose()
    return exitCode
  }
}
