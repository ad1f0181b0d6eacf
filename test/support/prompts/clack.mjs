import { confirm, isCancel, select, text } from '@clack/prompts'

const answer = (value) => (isCancel(value) ? process.exit(130) : value)
const name = answer(await text({ message: 'Name' }))
const color = answer(await select({ message: 'Color', options: ['red', 'green', 'blue'].map((value) => ({ value })) }))
const sure = answer(await confirm({ message: 'Sure' }))
console.log(`got ${name} ${color} ${sure}`)
