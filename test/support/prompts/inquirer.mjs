import { confirm, input, select } from '@inquirer/prompts'

try {
  const name = await input({ message: 'Name' })
  const color = await select({ message: 'Color', choices: ['red', 'green', 'blue'] })
  const sure = await confirm({ message: 'Sure' })
  console.log(`got ${name} ${color} ${sure}`)
} catch (error) {
  if (error.name !== 'ExitPromptError') throw error
  process.exit(130)
}
