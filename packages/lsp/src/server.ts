import path from 'node:path'
import { fileURLToPath } from 'node:url'
import { messageOf, type Problem } from '@testscript/runtime/errors'
import { realPathOf } from '@testscript/runtime/files'
import { TextDocument } from 'vscode-languageserver-textdocument'
import {
  createConnection,
  type Diagnostic,
  DiagnosticSeverity,
  Range,
  type TextDocumentIdentifier,
  TextDocuments,
  TextDocumentSyncKind,
} from 'vscode-languageserver/node.js'
import type { Project } from './project/project.ts'
import { Workspace } from './project/workspace.ts'
import { complete, define, hover, outline } from './txtar/features.ts'
import { ScriptText } from './txtar/script.ts'

const NAME = 'testscript'
/** A file is checked once the typing has paused for this long. */
const PAUSE_MS = 150

/** Speaks the Language Server Protocol on standard input and output, until the editor leaves. */
export function serve(): void {
  const connection = createConnection(process.stdin, process.stdout)
  const documents = new TextDocuments(TextDocument)
  const timers = new Map<string, NodeJS.Timeout>()
  const workspace = new Workspace(() => documents.all().forEach(checkSoon))

  function checkSoon(document: TextDocument): void {
    clearTimeout(timers.get(document.uri))
    const timer = setTimeout(() => {
      check(document)
        .then((diagnostics) => {
          // The text, or the config, may have changed meanwhile.
          if (timers.get(document.uri) !== timer) return
          return connection.sendDiagnostics({ uri: document.uri, version: document.version, diagnostics })
        })
        .catch((error: unknown) => connection.console.error(`cannot check ${document.uri}: ${messageOf(error)}`))
    }, PAUSE_MS)
    timers.set(document.uri, timer)
  }

  async function open(document: TextDocument) {
    const saved = pathOf(document.uri)
    const { project, warning } = await workspace.find(saved)
    const file = saved ?? path.join(project.settings.root, 'untitled')
    return { project, warning, file, isTxtar: document.languageId === 'txtar' || project.isTxtar(file) }
  }

  async function check(document: TextDocument): Promise<Diagnostic[]> {
    const { project, warning, file, isTxtar } = await open(document)
    const text = document.getText()
    const problems = await project.check({ path: file, bytes: Buffer.from(text) }, isTxtar)
    if (warning && isTxtar) problems.unshift({ line: 0, message: warning, warning: true })
    const lines = text.split(/\r?\n/)
    return problems.map((problem) => toDiagnostic(problem, lines))
  }

  /** Answers a request about a `.txtar` script. Other files have language servers of their own. */
  async function withScript<T>(
    { uri }: TextDocumentIdentifier,
    answer: (script: ScriptText, project: Project) => T,
  ): Promise<T | null> {
    const document = documents.get(uri)
    if (!document) return null
    const { project, file, isTxtar } = await open(document)
    return isTxtar ? answer(new ScriptText(file, document.getText(), project.dialect), project) : null
  }

  let followsFolders = false
  connection.onInitialize(({ workspaceFolders, rootUri, capabilities }) => {
    workspace.folders = (workspaceFolders ?? [{ uri: rootUri ?? '' }]).flatMap(({ uri }) => pathOf(uri) ?? [])
    followsFolders = capabilities.workspace?.workspaceFolders === true
    return {
      serverInfo: { name: 'vitest-testscript' },
      capabilities: {
        textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
        completionProvider: { triggerCharacters: ['-', '[', '=', ':'] },
        hoverProvider: true,
        definitionProvider: true,
        documentSymbolProvider: true,
        workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
      },
    }
  })
  connection.onInitialized(() => {
    if (!followsFolders) return
    connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
      const kept = workspace.folders.filter((folder) => !removed.some(({ uri }) => pathOf(uri) === folder))
      workspace.folders = [...kept, ...added.flatMap(({ uri }) => pathOf(uri) ?? [])]
      documents.all().forEach(checkSoon)
    })
  })
  connection.onCompletion(({ textDocument, position }) =>
    withScript(textDocument, (script, project) => complete(script, project, position)),
  )
  connection.onHover(({ textDocument, position }) =>
    withScript(textDocument, (script, project) => hover(script, project, position)),
  )
  connection.onDefinition(({ textDocument, position }) =>
    withScript(textDocument, (script, project) => define(script, project, position, textDocument.uri)),
  )
  connection.onDocumentSymbol(({ textDocument }) => withScript(textDocument, outline))

  documents.onDidChangeContent(({ document }) => checkSoon(document))
  documents.onDidSave(() => {
    workspace.retryBrokenConfigs()
    // Another script may include this one.
    documents.all().forEach(checkSoon)
  })
  documents.onDidClose(({ document: { uri } }) => {
    clearTimeout(timers.get(uri))
    timers.delete(uri)
    void connection.sendDiagnostics({ uri, diagnostics: [] })
  })
  documents.listen(connection)
  connection.listen()
}

/** With links resolved, as in a config's root. Returns undefined for a file that has never been saved. */
function pathOf(uri: string): string | undefined {
  return uri.startsWith('file:') ? realPathOf(path.resolve(fileURLToPath(uri))) : undefined
}

function toDiagnostic({ line, message, warning }: Problem, lines: string[]): Diagnostic {
  const index = Math.max(line - 1, 0)
  const text = lines[index] ?? ''
  return {
    range: Range.create(index, Math.max(text.search(/\S/), 0), index, text.trimEnd().length),
    severity: warning ? DiagnosticSeverity.Warning : DiagnosticSeverity.Error,
    source: NAME,
    message,
  }
}
