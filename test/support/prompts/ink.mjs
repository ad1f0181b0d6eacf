import { render, Text, useApp, useInput } from 'ink'
import { createElement, useState } from 'react'

const colors = ['red', 'green', 'blue']

function Questions() {
  const { exit } = useApp()
  const [step, setStep] = useState(0)
  const [name, setName] = useState('')
  const [index, setIndex] = useState(0)
  useInput((input, key) => {
    if (key.ctrl && input === 'c') process.exit(130)
    else if (key.return && step === 2) exit(`got ${name} ${colors[index]} true`)
    else if (key.return) setStep(step + 1)
    else if (key.downArrow) setIndex(index + 1)
    else if (step === 0) setName(name + input)
  })
  return createElement(Text, null, [`Name ${name}`, `Color ${colors[index]}`, 'Sure'][step])
}

console.log(await render(createElement(Questions), { exitOnCtrlC: false }).waitUntilExit())
