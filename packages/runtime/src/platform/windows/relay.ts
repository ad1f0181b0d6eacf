// Starts a batch file or a `#!` script for a launcher or a terminal. Its arguments are that file and the file's own.
import { execa } from 'execa'

// Ctrl+C reaches the program too, which decides what follows.
process.on('SIGINT', () => {})

const [file = '', ...args] = process.argv.slice(2)
try {
  const { exitCode, shortMessage } = await execa(file, args, { stdio: 'inherit', reject: false, cleanup: false })
  if (exitCode === undefined) throw new Error(shortMessage)
  process.exitCode = exitCode
} catch (error) {
  console.error(`${file} could not start: ${(error as Error).message}`)
  process.exitCode = 127
}
