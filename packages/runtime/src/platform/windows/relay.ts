// The program that a launcher runs for a batch file or a `#!` script. Its arguments are that file and the file's own.
import { execa } from 'execa'

const [file = '', ...args] = process.argv.slice(2)
try {
  const { exitCode, shortMessage } = await execa(file, args, { stdio: 'inherit', reject: false })
  if (exitCode === undefined) throw new Error(shortMessage)
  process.exitCode = exitCode
} catch (error) {
  console.error(`${file} could not start: ${(error as Error).message}`)
  process.exitCode = 127
}
