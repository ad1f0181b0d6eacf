import { type Program, ScriptError, statOf, whyUnstartable } from '@testscript/runtime'
import type { Settings } from '../options/settings.ts'

/** Makes each entry of the `bin` option ready to start. One that is missing is an error only for scripts that need it. */
export async function preparePrograms({ bin }: Settings): Promise<Map<string, Program>> {
  return new Map(
    Object.entries(bin).map(([name, { entry, nodeArgs }]): [string, Program] => {
      const isJavaScript = /\.[cm]?js$/.test(entry)
      const reason = isJavaScript && statOf(entry)?.isFile() ? undefined : whyUnstartable(entry)
      if (reason) return [name, { error: new ScriptError('setup', `bin.${name} cannot start: ${entry}: ${reason}`) }]
      return [
        name,
        isJavaScript
          ? { file: process.execPath, args: [...nodeArgs, entry], env: {} }
          : { file: entry, args: [], env: {} },
      ]
    }),
  )
}
