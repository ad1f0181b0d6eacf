import enquirer from 'enquirer'

const { name, color, sure } = await enquirer.prompt([
  { type: 'input', name: 'name', message: 'Name', onCancel: () => process.exit(130) },
  { type: 'select', name: 'color', message: 'Color', choices: ['red', 'green', 'blue'] },
  { type: 'confirm', name: 'sure', message: 'Sure', initial: true },
])
console.log(`got ${name} ${color} ${sure}`)
