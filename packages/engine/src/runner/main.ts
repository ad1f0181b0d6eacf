// The process that runs scripts. It is kept small, since starting a program costs its parent more the larger that is.
import { setMaxListeners } from 'node:events'
import { performance } from 'node:perf_hooks'
import { preloadCompiler } from '@testscript/programs'
import { messageOf, toScriptError } from '@testscript/runtime/errors'
import { FORMAT_NAMES, formatLoader } from '../formats.ts'
import { type OpenScript, ScriptLoader } from '../loader.ts'
import type { Settings } from '../options/settings.ts'
import { toFailure } from '../result.ts'
import type { FromRunner, RunnerReply, RunnerRequest, SharedRun, ToRunner, Unhandled } from './protocol.ts'
import type { SetupInstances } from './setups.ts'

/** The load is measured over at least this long. */
const SAMPLE_MS = 100

const cancel = new AbortController()
setMaxListeners(0, cancel.signal)
const scripts = new Map<string, Promise<OpenScript>>()
let loader: ScriptLoader
let instances: Promise<SetupInstances> | undefined
let sample: ReturnType<typeof performance.eventLoopUtilization> | undefined
let load = 0

function measureLoad(): number {
  // Until the first answer, the time went into loading modules.
  const { idle, active, utilization } = performance.eventLoopUtilization(
    (sample ??= performance.eventLoopUtilization()),
  )
  if (idle + active >= SAMPLE_MS) [load, sample] = [utilization, performance.eventLoopUtilization()]
  return load
}

function start({ settings, options, variables, setup }: SharedRun): void {
  if (setup) {
    instances = import('./setups.ts').then(({ SetupInstances }) => new SetupInstances(setup))
    process.on('uncaughtException', (thrown: Error | undefined, origin) => {
      const error = { name: thrown?.name ?? 'Error', message: messageOf(thrown), stack: thrown?.stack }
      process.send?.({ error, origin } satisfies Unhandled)
    })
  }
  const setups = async () => (instances ? [(await instances).forAll()] : [])
  loader = new ScriptLoader(settings, options, { variables: () => variables, setups })
}

async function open(request: RunnerRequest): Promise<OpenScript> {
  await (await instances)?.lend(request.file)
  return loader.open(request, cancel.signal)
}

function forget(file: string): void {
  scripts.delete(file)
  void instances?.then((all) => all.release(file))
}

async function answer(request: RunnerRequest): Promise<RunnerReply> {
  const opening = scripts.get(request.file) ?? open(request)
  scripts.set(request.file, opening)
  const { cases, run, close } = await opening
  if (request.type === 'run') return { result: await run(request.index, cancel.signal) }
  if (request.type === 'list') return { cases, closesAtOnce: !close }
  await close?.()
  return {}
}

async function reply(request: RunnerRequest): Promise<void> {
  const answered = await answer(request).catch((error: unknown) =>
    cancel.signal.aborted ? {} : { failure: toFailure(toScriptError(error)) },
  )
  if (request.type === 'close') forget(request.file)
  process.send?.({ ...answered, file: request.file, load: measureLoad() } satisfies FromRunner)
}

function preload(settings: Settings): void {
  const loadFormat = formatLoader(settings)
  for (const name of FORMAT_NAMES) if (settings.formats[name]) void loadFormat(name)
  // If that fails, so will preparing the programs, which says why.
  void preloadCompiler(settings).catch(() => {})
  // Nearly every script has a pattern.
  void import('re2js')
}

process.on('message', (messages: ToRunner[]) => {
  for (const message of messages) {
    if (message.type === 'start') start(message.sharedRun)
    else if (message.type === 'preload') preload(message.settings)
    else if (message.type === 'cancel') cancel.abort()
    else if (message.type === 'forget') forget(message.file)
    else void reply(message)
  }
})
process.on('disconnect', () => process.exit())
