import enquirer from 'enquirer'

// Under Node 24, enquirer's own handling of Ctrl-C throws ERR_USE_AFTER_CLOSE.
process.stdin.on('keypress', (_, key) => key.ctrl && key.name === 'c' && process.exit(130))

const { name, color, sure } = await enquirer.prompt([
  { type: 'input', name: 'name', message: 'Name' },
  { type: 'select', name: 'color', message: 'Color', choices: ['red', 'green', 'blue'] },
  { type: 'confirm', name: 'sure', message: 'Sure', initial: true },
])
console.log(`got ${name} ${color} ${sure}`)
