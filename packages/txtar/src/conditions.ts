import { ScriptError } from '@testscript/runtime/errors'
import { findProgram, platform } from '@testscript/runtime/process'
import { callUserCode, type Extensions } from '@testscript/runtime/script'
import { didYouMean } from '@testscript/runtime/text'
import type { DialectRules } from './dialects/rules.ts'
import type { TxtarScript } from './script.ts'

// Go's names, since suites written for it use them.
const SYSTEMS =
  'aix android darwin dragonfly freebsd hurd illumos ios js linux nacl netbsd openbsd plan9 solaris windows zos'
const PROCESSORS =
  '386 amd64 amd64p32 arm armbe arm64 arm64be loong64 mips mipsle mips64 mips64le mips64p32 mips64p32le ppc ppc64 ' +
  'ppc64le riscv riscv64 s390 s390x sparc sparc64 wasm'
const GO_NAMES: Record<string, string> = { x64: 'amd64', ia32: '386', mipsel: 'mipsle' }
const HERE = [platform.name, GO_NAMES[process.arch] ?? process.arch]

const FIXED = new Map<string, boolean>([
  ...`${SYSTEMS} ${PROCESSORS}`.split(' ').map((name) => [name, HERE.includes(name)] as const),
  ...Object.entries({ unix: platform.isUnix, macos: platform.name === 'darwin', link: true, short: false }),
])

/** Each built-in condition with a description, as Markdown. A name that ends with a colon takes a subject. */
export function builtinConditions(dialect: DialectRules): Map<string, string> {
  const fixed = [...FIXED, ...Object.entries(dialect.conditions)]
  return new Map([
    ...fixed.map(([name, holds]) => [name, `It is ${holds} on this machine.`] as const),
    ['short', 'It is false, unless the `conditions` option sets it.'],
    ['net', 'The opposite of `short`. The network is never tried.'],
    ['symlink', 'Whether symbolic links can be made.'],
    ['exec:', "`[exec:program]` holds if the program is on the script's `PATH`."],
    ['env:', '`[env:NAME]` holds if the script has that variable.'],
  ])
}

type ConditionTest = (script: TxtarScript) => boolean | Promise<boolean>

/** Finds the condition `name`, or throws. The user's conditions override the built-in ones. */
export function findCondition(name: string, dialect: DialectRules, { conditions }: Extensions): ConditionTest {
  const own = conditions.get(name)
  if (typeof own === 'function') return (script) => askUser(script, name, () => own(script))
  const fixed = own ?? new Map(Object.entries(dialect.conditions)).get(name) ?? FIXED.get(name)
  if (fixed !== undefined) return () => fixed
  if (name === 'symlink') return () => platform.canSymlink()
  // A setting, as in Go: the network is never tried.
  if (name === 'net')
    return async (script) => !(await findCondition('short', dialect, script.run.host.extensions)(script))
  const [, prefix, subject = ''] = /^(exec|env):(.*)$/s.exec(name) ?? []
  if (prefix === 'exec') return (script) => findProgram(subject, script.searchPath, script.cwd) !== undefined
  if (prefix === 'env') return (script) => script.getEnv(subject) !== undefined

  const [, argument = ''] = /(:.*)/s.exec(name) ?? []
  const known = [...conditions.keys(), ...builtinConditions(dialect).keys()].filter((each) => !each.endsWith(':'))
  const hint = /^(gc|gccgo|go\d+\.\d+)$/.test(name)
    ? '; give it a value in the conditions option'
    : didYouMean(name, argument ? [`exec${argument}`, `env${argument}`, ...known] : known)
  throw new ScriptError('broken', `unknown condition [${name}]${hint}`)
}

async function askUser({ run }: TxtarScript, name: string, ask: () => unknown): Promise<boolean> {
  try {
    const answer = await callUserCode(run, `condition [${name}]`, ask)
    if (typeof answer === 'boolean') return answer
    throw new ScriptError('broken', `condition [${name}] must give true or false, not ${typeof answer}`)
  } catch (error) {
    if (error instanceof ScriptError && error.kind !== 'timeout') error.kind = 'broken'
    throw error
  }
}
