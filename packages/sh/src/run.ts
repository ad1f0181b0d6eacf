import path from 'node:path'
import type { Rewrite } from '@testscript/checks'
import type { CaseRun } from '@testscript/runtime/case'
import { ScriptError } from '@testscript/runtime/errors'
import { statOf } from '@testscript/runtime/files'
import { EarlyEnd, ScriptState } from '@testscript/runtime/script'
import { expand } from '@testscript/runtime/text'
import { findHeader, type ShDocument } from './document.ts'
import { type Execution, findUnmet } from './expectations.ts'
import { shellArguments } from './shell-arguments.ts'
import { missingShellError, ownShell, requireOwnShell, type Shell } from './shell.ts'
import { skipByHeader, skipByStatus } from './skip.ts'
import { checkTiers } from './tiers.ts'
import { proposeRewrite } from './update.ts'

/** A test is over when its shell exits. This is for a `tee` or the like that is still passing its last words on. */
const LINGER_MS = 1000

export interface ShTest {
  document: ShDocument
  /** It is undefined if the file's own `#!` line decides. */
  shell: Shell | undefined
  /** The `cwd` option. */
  cwd: string | undefined
  /** Run the document's text, not the file on disk. */
  fromMemory?: boolean
}

/** Runs a test and records what it did not meet. In update mode, gives the rewrite that would meet it instead. */
export async function runShTest(run: CaseRun, test: ShTest): Promise<Rewrite | undefined> {
  const { document, shell } = test
  const file = document.source.path
  if (run.refuse(document.problems)) return undefined
  run.skipReason = skipByHeader(document, shell ?? ownShell(document.source.bytes), run.host.root)
  if (run.skipReason !== undefined) return undefined
  const missing = shell && missingShellError(shell, run.host)
  if (missing) throw missing

  run.at = { file, line: findHeader(document, 'TIMEOUT')?.line ?? 1 }
  const TEST_TMPDIR = run.scope.mkdir('work')
  run.masks.set(TEST_TMPDIR, '$TEST_TMPDIR')
  const script = new ScriptState(run, {
    workDir: TEST_TMPDIR,
    cwd: run.host.root,
    inherits: 'all',
    callsModel: document.callsModel,
    defaults: { TEST_TMPDIR },
  })
  script.applyEnvOption()
  try {
    await script.runHooks()
  } catch (error) {
    if (error instanceof EarlyEnd) return undefined
    throw error
  }
  if (!shell) requireOwnShell(ownShell(document.source.bytes), script)
  if (run.host.verbose) logHeaders(run, document)

  enterDirectory(script, test)
  const result = await execute(script, test)
  run.skipReason = skipByStatus(document, result)
  if (run.skipReason !== undefined) return undefined
  const unmet = findUnmet(run, document, result)
  const ofTiers = await checkTiers(script, document.headers, shell?.label)
  run.reachedEnd = true
  // The missing command may be just what XFAIL is about, so it still applies. It may also be a typo, hence the warning.
  const couldNotRun =
    [126, 127].includes(result.ending.code ?? 0) && unmet.some(({ header }) => header === 'EXPECT_EXIT')
  if (couldNotRun && run.expectsFailure)
    run.warn(`XFAIL covers status ${result.ending.code}, which means that a program could not start`)
  const updatable = run.updating && unmet.length > 0 && unmet.every(({ header }) => header !== 'EXPECT_STDERR')
  if (updatable && ofTiers.length === 0) return proposeRewrite(run, document, result, unmet)
  for (const error of [...unmet.map((each) => each.error), ...ofTiers]) run.fail(error)
  return undefined
}

/** Goes where the CWD header or the `cwd` option says. It comes after the hooks, which may make that directory. */
function enterDirectory(script: ScriptState, { document, cwd }: ShTest): void {
  const header = findHeader(document, 'CWD')
  const given = header?.value.trim() ?? cwd
  if (given === undefined) return
  const refuse = (why: string): never => {
    if (!header) throw new ScriptError('setup', `the option sh.cwd is ${given}, ${why}`)
    throw new ScriptError('broken', `CWD is ${given}, ${why}`, { frames: [{ file: script.file, line: header.line }] })
  }
  const expanded = expand(given, (name) =>
    name === '$' ? name : script.getEnv(name) || refuse(`but $${name} is not set`),
  )
  const directory = path.resolve(script.run.host.root, expanded)
  if (!statOf(directory)?.isDirectory())
    refuse("which is not a directory; a relative path starts at the project's root")
  script.cd(directory)
}

async function execute(
  script: ScriptState,
  { document: { source }, shell = ownShell(source.bytes), fromMemory }: ShTest,
): Promise<Execution> {
  const { scope, host } = script.run
  const args = shellArguments(script.run, source, fromMemory ?? false)
  script.run.masks.set(`${host.root}/`, '')
  script.log(`> ${shell.label} ${source.path}`)
  const program =
    path.basename(shell.program) === shell.program ? shell.program : path.resolve(host.root, shell.program)
  const job = script.start(script.commandFor(program, [...shell.args, ...args]), {
    linger: LINGER_MS,
    input: undefined,
  })
  void job.exited.then(() => scope.deadline.excluding(() => job.done))
  const ending = await script.complete(job)
  if (ending.startError) throw script.failureOf(`the shell ${shell.label}`, ending)
  return { stdout: script.buffers.stdout, stderr: script.buffers.stderr, ending }
}

function logHeaders({ preamble: log }: CaseRun, { headers }: ShDocument): void {
  for (const { name, value, delimiter } of headers) {
    if (delimiter === undefined) log.line(`${name}: ${value}`)
    else log.block(name, value)
  }
}
