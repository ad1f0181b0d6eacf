import fs from 'node:fs'
import path from 'node:path'
import { statOf } from '../files.ts'

// Only a script that is known to need a model may call one, or `--no-semantic` could not promise that none is called. A
// tool may be started through programs that drop variables, so the permission is a file beside the script's home.

const PERMIT = 'may-call-model'

/** Whether a piece of a script has the name of an `ai-*` tool as a word, or at the end of a path. */
export function namesModelTool(text: string): boolean {
  return /(?<![\w.-])ai-(?:class|cut|grep|test|tr)(?![\w./-])/.test(text)
}

export function permitModel(home: string): void {
  fs.writeFileSync(path.join(home, '..', PERMIT), '')
}

/** Whether this process was started by a script that may not call a model. */
export function isModelForbidden(): boolean {
  const home = process.env.HOME ?? ''
  return /[\\/]testscript-(kept-)?\w{6}([\\/]\d+)?[\\/]home$/.test(home) && !statOf(path.join(home, '..', PERMIT))
}
