import readline from 'node:readline/promises'

/** Each question has an interface of its own, so the terminal leaves raw mode between them. */
async function ask(question) {
  const lines = readline.createInterface({ input: process.stdin, output: process.stdout })
  lines.on('SIGINT', () => process.exit(130))
  const answer = await lines.question(question)
  lines.close()
  return answer
}

const name = await ask('Name ')
const color = (await ask('Color (green) ')) || 'green'
const sure = (await ask('Sure ')) !== 'n'
console.log(`got ${name} ${color} ${sure}`)
