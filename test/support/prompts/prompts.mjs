import prompts from 'prompts'

const choices = ['red', 'green', 'blue'].map((value) => ({ title: value, value }))
const { name, color, sure } = await prompts(
  [
    { type: 'text', name: 'name', message: 'Name' },
    { type: 'select', name: 'color', message: 'Color', choices },
    { type: 'confirm', name: 'sure', message: 'Sure', initial: true },
  ],
  { onCancel: () => process.exit(130) },
)
console.log(`got ${name} ${color} ${sure}`)
