import { type Ending, Scope } from '@testscript/runtime/process'

export interface ToolRun {
  ending: Ending
  stdout: string
  stderr: string
}

/** Runs a program to its end in the user's environment. Rejects if that takes more than `timeout` milliseconds. */
export async function runTool(file: string, args: string[], cwd: string, timeout: number): Promise<ToolRun> {
  const scope = new Scope({ timeout })
  try {
    const job = scope.start({ file, args, cwd, env: process.env })
    const ending = await scope.race(job.done)
    return { ending, stdout: job.stdout.bytes().toString(), stderr: job.stderr.bytes().toString() }
  } finally {
    await scope.close()
  }
}
