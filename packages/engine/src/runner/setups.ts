import vm from 'node:vm'
import { withSlashes } from '@testscript/runtime/files'
import type { Script } from '@testscript/runtime/script'
import { type ModuleEvaluator, ModuleRunner } from 'vite/module-runner'
import { defineSetup, loadSetupModule, type Setup } from '../setup.ts'
import type { CompiledSetup } from './protocol.ts'

/**
 * The instances of the setup module in one runner. An instance serves one script at a time, and then the next, as it would in
 * a worker, so what a hook keeps in a variable is still there for the same script's commands.
 */
export class SetupInstances {
  readonly #compiled: CompiledSetup
  readonly #idle: Promise<Setup>[] = []
  readonly #lent = new Map<string, { loading: Promise<Setup>; setup?: Setup }>()
  #last: Setup = {}

  constructor(compiled: CompiledSetup) {
    this.#compiled = compiled
  }

  /** Gives the script an instance until `release`. */
  async lend(file: string): Promise<void> {
    const loading = this.#idle.pop() ?? instantiate(this.#compiled)
    const loan: { loading: Promise<Setup>; setup?: Setup } = { loading }
    this.#lent.set(withSlashes(file), loan)
    this.#last = loan.setup = await loading
  }

  release(file: string): void {
    const loan = this.#lent.get(withSlashes(file))
    this.#lent.delete(withSlashes(file))
    if (loan) this.#idle.push(loan.loading)
  }

  /** A setup for all scripts, which passes each call to the script's own instance. Call it after the first `lend`. */
  forAll(): Setup {
    const { setup, commands = {}, conditions = {} } = this.#last
    const forward =
      (pick: (own: Setup) => unknown) =>
      (script: Script, ...rest: unknown[]): never => {
        const own = this.#lent.get(withSlashes(script.file))?.setup
        if (!own) throw new Error(`${script.file} has no instance of the setup module`)
        return Reflect.apply(pick(own) as () => never, undefined, [script, ...rest]) as never
      }
    return {
      setup: setup && forward((own) => own.setup),
      commands: Object.fromEntries(Object.keys(commands).map((name) => [name, forward((own) => own.commands?.[name])])),
      conditions: Object.fromEntries(
        Object.entries(conditions).map(([name, value]) => [
          name,
          typeof value === 'function' ? forward((own) => own.conditions?.[name]) : value,
        ]),
      ),
    }
  }
}

async function instantiate({ file, modules, ownUrls }: CompiledSetup): Promise<Setup> {
  const evaluator: ModuleEvaluator = {
    // Vite's own evaluator would add lines above the code, which its source map does not have.
    async runInlinedModule(context, code, { id }) {
      const head = `'use strict';async (${Object.keys(context).join()})=>{`
      const run = vm.runInThisContext(`${head}${code}\n}`, {
        filename: id,
        columnOffset: -head.length,
      }) as () => unknown
      await Reflect.apply(run, undefined, Object.values(context))
    },
    runExternalModule: (url) => (ownUrls.includes(url) ? Promise.resolve({ defineSetup }) : import(url)),
  }
  const runner = new ModuleRunner(
    {
      hmr: false,
      sourcemapInterceptor: 'prepareStackTrace',
      transport: {
        invoke(payload) {
          const { name, data } = (payload as { data: { name: string; data: [string] } }).data
          if (name === 'getBuiltins') return Promise.resolve({ result: [] })
          const [url] = data
          const module = modules.get(url)
          const result = module
            ? { ...module, file: module.id, url, invalidate: false }
            : { externalize: url, type: 'builtin' }
          return Promise.resolve({ result })
        },
      },
    },
    evaluator,
  )
  return loadSetupModule(runner.import(modules.keys().next().value ?? file), file)
}
