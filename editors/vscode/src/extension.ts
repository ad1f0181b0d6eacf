import { createRequire } from 'node:module'
import path from 'node:path'
import * as vscode from 'vscode'
import { LanguageClient } from 'vscode-languageclient/node.js'

const LANGUAGES = ['txtar', 'shellscript', 'lua']

/** One for each workspace folder, by its URI. */
const clients = new Map<string, LanguageClient>()

export function activate({ subscriptions }: vscode.ExtensionContext): void {
  const { workspace, languages } = vscode
  const status = languages.createLanguageStatusItem('testscript', { language: 'txtar' })
  status.name = 'Testscript'

  const serve = (document: vscode.TextDocument): void => {
    const folder = workspace.getWorkspaceFolder(document.uri)
    if (document.uri.scheme !== 'file' || !LANGUAGES.includes(document.languageId)) return
    const obstacle = !folder
      ? 'open the folder of the project'
      : !workspace.isTrusted
        ? 'the workspace is not trusted'
        : start(folder, document.uri.fsPath)
    status.text = obstacle ? `Colours only: ${obstacle}` : 'vitest-testscript'
  }
  const serveAll = (): void => workspace.textDocuments.forEach(serve)

  subscriptions.push(
    status,
    workspace.onDidOpenTextDocument(serve),
    // The package may have been installed since the file was opened.
    workspace.onDidSaveTextDocument(serve),
    workspace.onDidGrantWorkspaceTrust(serveAll),
    workspace.onDidChangeWorkspaceFolders(({ removed }) => {
      void stop(removed.map(({ uri }) => uri.toString())).then(serveAll)
    }),
    workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration('testscript')) void deactivate().then(serveAll)
    }),
  )
  serveAll()
}

export function deactivate(): Promise<void> {
  return stop([...clients.keys()])
}

/** Starts the folder's server, from the copy of the package that `file` would import. Returns why not, if it cannot. */
function start(folder: vscode.WorkspaceFolder, file: string): string | undefined {
  if (clients.has(folder.uri.toString())) return undefined
  const command = findCommand(file)
  if (!command) return 'vitest-testscript is not installed in this project'
  const node = vscode.workspace.getConfiguration('testscript', folder).get('nodeExecutable', 'node')
  // These globs have no escapes, so a character that has a meaning in them is written as "any character".
  const pattern = `${folder.uri.fsPath.replaceAll(path.sep, '/').replace(/[[\]{}*]/g, '?')}/**`
  const client = new LanguageClient(
    'testscript',
    'Testscript',
    { command: node, args: [command, 'lsp'], options: { cwd: folder.uri.fsPath } },
    { workspaceFolder: folder, documentSelector: LANGUAGES.map((language) => ({ scheme: 'file', language, pattern })) },
  )
  clients.set(folder.uri.toString(), client)
  // The client itself tells the user why it could not start.
  client.start().catch(() => {})
  return undefined
}

function findCommand(file: string): string | undefined {
  try {
    return path.join(createRequire(file).resolve('vitest-testscript/package.json'), '../dist/cli.js')
  } catch {
    return undefined
  }
}

async function stop(folders: string[]): Promise<void> {
  const stopping = folders.flatMap((folder) => clients.get(folder) ?? [])
  for (const folder of folders) clients.delete(folder)
  await Promise.allSettled(stopping.map((client) => client.dispose()))
}
