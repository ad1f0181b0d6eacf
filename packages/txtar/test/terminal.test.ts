import fs from 'node:fs'
import { describe, expect, test } from 'vitest'
import { NO_EXTENSIONS } from '../../../test/support/format.ts'
import { format, passes, run } from './support.ts'

/** A program that takes single keys. `setUp` runs first, and must call `listen`. Each read is passed to `onKey`. */
const keyProgram = (onKey, setUp = 'listen()') => `-- keys.cjs --
const say = (text) => process.stdout.write(text)
const handle = (data) => { const key = String(data); if (key === 'q') process.exit(); ${onKey} }
const listen = () => process.stdin.setRawMode(true).on('data', handle).resume()
const stop = () => process.stdin.setRawMode(false).off('data', handle).pause()
${setUp}
`
const SHOW_KEY = "console.log(JSON.stringify(key).slice(1, -1).replaceAll('\\\\u001b', 'ESC'))"

describe.concurrent('pacing', () => {
  test('the first key waits for a program that is slow to listen', () =>
    passes(
      `term node keys.cjs\npress enter ctrl-c q\nwait\ncmp screen want\n-- want --\n\\r\n\\u0003\n${keyProgram(SHOW_KEY, 'setTimeout(listen, 700)')}`,
    ))

  test('a key waits while the program has stopped listening', () =>
    passes(
      `term node keys.cjs\npress enter enter\ngrep -count=2 '^\\\\r$' screen\n${keyProgram(`${SHOW_KEY}; stop(); setTimeout(listen, 700)`)}`,
    ))

  test('Enter waits for a debounced search', () =>
    passes(
      `term node keys.cjs\ntype dev\npress enter\nsee '^chose dev$'\n${keyProgram(
        "if (key === '\\r') return say(`chose ${found}`); typed += key; clearTimeout(timer); timer = setTimeout(() => (found = typed), 200)",
        "let [typed, found, timer] = ['', 'nothing']; listen()",
      )}`,
    ))

  test('a lone esc stays apart from the next key, also beside a spinner', () =>
    passes(
      `term node keys.cjs\npress a esc b q\nwait\nstdout '^a escape b$'\n${keyProgram(
        '',
        "require('readline').emitKeypressEvents(process.stdin); process.stdin.on('keypress', (_, { name }) => name !== 'q' && say(`${name} `)); setInterval(() => say('\\x1b[m'), 30); listen()",
      )}`,
    ))

  test.for(['! see Error', '! grep Error screen', "see '^fine$'"])(
    '%s looks only when the key has had its effect',
    async (check) => {
      const program = keyProgram(
        "setTimeout(() => { say('\\rError'); setTimeout(process.exit, 1500) }, 100)",
        "say('fine'); listen()",
      )
      const { verdict, line } = await run(`term node keys.cjs\nsee fine\npress x\n${check}\n${program}`)
      expect([verdict, line]).toEqual(['fail', 4])
    },
  )

  test('a program that computes for long has its say before "! see"', async () => {
    const compute =
      'const start = process.cpuUsage(); while (process.cpuUsage(start).user < 1.2e6) for (let i = 0; i < 1e6; i++);'
    const program = keyProgram(`${compute} say('Error'); setTimeout(process.exit, 700)`)
    expect(await run(`term node keys.cjs\npress x\n! see Error\n${program}`)).toMatchObject({
      verdict: 'fail',
      line: 3,
    })
  })

  test('see catches what shows only until a timer fires', () =>
    passes(
      `term node keys.cjs\npress x\nsee Working\n! see Working\n${keyProgram("say('Working'); setTimeout(setTimeout, 470, () => say('\\r\\x1b[K'), 470)")}`,
    ))

  test('a program gets the answer to its question before the next key', () =>
    passes(
      `term node keys.cjs\npress x q\nwait\ncmp screen want\n-- want --\nESC[1;1R\nx\n${keyProgram(SHOW_KEY, "listen(); say('\\x1b[6n')")}`,
    ))

  test('a password is not echoed, and a backspace erases a whole character', () =>
    passes(
      "term sh -c 'sleep 0.7; stty -echo; read word; echo ${#word} $word | tr a-z A-Z'\ntype abé\npress backspace enter\nwait\nstdout '\\A2 AB\\n\\z'\n",
    ))
})

describe.concurrent('the screen', () => {
  test('arrows follow the application mode, and keys take modifiers', () =>
    passes(
      `term node keys.cjs\npress up a up ctrl-left f5 alt-b shift-tab 語 q\nwait\ncmp screen want\n-- want --\nESC[A\na\nESCOA\nESC[1;5D\nESC[15~\nESCb\nESC[Z\n語\n${keyProgram(`${SHOW_KEY}; if (key === 'a') say('\\x1b[?1h')`)}`,
    ))

  test.for(['語', '😀', '🫠', '👨‍👩‍👧', '❤️', '🇩🇪', '👍🏽', 'e\u0301x'])('%s takes two cells', (text) =>
    passes(`term printf '${text}\\033[4G|'\nwait\ncmp screen want\n-- want --\n${text} |\n`),
  )

  test('a long line is rows on the screen, and see finds it either way', () =>
    passes(
      "term -size=10x2 printf 'one\\n語 \\033[31mtwo three\\033[m 4  \\n'\nsee -style=red 'two three'\nsee '^ee 4$'\n! see -style=red 'three 4'\nsee -style=plain one\nwait\ncmp screen want\n-- want --\none\n語 two thr\nee 4\n",
    ))

  test('the alternate screen hides the main one, and gives it back', () =>
    passes(
      'term sh -c \'echo main; printf "\\033[?1049hother"; read x; printf "\\033[?1049l"\'\nsee other\n! see main\npress enter\nwait\nstdout \'\\Amain\\n\\z\'\n',
    ))

  test('nothing is lost when a program prints much and exits', () =>
    passes("term seq 9000\nwait\ngrep -count=9000 '^\\d+$' screen\n"))

  test('a program that prints for ever is seen, interrupted, and kept to the scrollback', () =>
    passes("! term seq 1000000000000\nsee '^\\d{5}$'\npress ctrl-c\nwait\nexitcode 130\n! grep '^1$' screen\n"))

  test('in the rs dialect, a section can equal the screen, and see knows its lines', () =>
    passes('term printf "a\\nb\\n"\nsee "(?i)^B$"\nwait\ncmp screen want\n-- want --\na\nb\n', { dialect: 'rs' }))

  test('-u writes the screen', async () => {
    const { text } = await run('term echo new\nwait\ncmp screen want\n-- want --\nold\n', {}, { update: true })
    expect(text).toMatch(/-- want --\nnew\n$/)
  })

  test('screen is a file until term has run', () =>
    passes('grep file screen\nterm echo tty\ngrep tty screen\n-- screen --\nfile\n'))

  test("the rs dialect has it too, and the host's terminal does not show", () =>
    passes(
      'term sh -c "read a; echo [$a $TERM $CI$COLUMNS]"\ntype "x\\n"\nsee ".x xterm-256color \\]"\n',
      { dialect: 'rs' },
      { inherited: { ...process.env, CI: '1', COLUMNS: '9', TERM: 'dumb' } },
    ))
})

describe.concurrent('failures', () => {
  test('a failure shows the keys and the screen, and has its colours apart', async () => {
    const { message, transcript, errors } = await run(
      'term -size=24x5 sh -c \'read a; printf "\\033[32mbye"\'\ntype hi\npress enter\nsee -style=red bye\n',
    )
    expect(message).toBe(
      'no match for "bye" in red on the screen (the text is there, but its style is green), and sh exited with status 0',
    )
    expect(transcript).toContain(
      [
        '[keys] "hi" enter',
        '┌─ sh, 24x5 ─────────────┐',
        '│hi                      │',
        '│bye                     │',
        '└────────────────────────┘',
      ].join('\n'),
    )
    expect(transcript).not.toContain('\x1b')
    expect(errors[0].colored[0].colored).toContain('\x1b[0;32mbye')
  })

  test('a timeout shows the screen, and leaves no process', async () => {
    const { verdict, transcript } = await run(
      'term sh -c \'trap "" HUP INT; sleep 600 & echo pid $!; wait\'\nsee pid\nsee never\n',
      { timeout: 1500 },
    )
    const pid = Number(/│pid (\d+)/.exec(transcript)[1])
    expect(verdict).toBe('timeout')
    expect(fs.existsSync(`/proc/${pid}/cwd`)).toBe(false)
  })

  test.for([
    ["term sh -c 'read a; exit 3'\npress enter", 'sh exited with status 3'],
    ['! term true', 'true succeeded, but was expected to fail'],
    ['term true\npress a', 'cannot press a: true exited with status 0'],
    ['term no-such-program', 'no-such-program was not found on PATH'],
    ['see x', 'see needs a terminal; start the program with "term"'],
    ['term cat\nwaitfor output cat x', 'cat writes to a terminal; wait for its output with "see"'],
    [
      "pipe sh -c 'read a; echo one; exit 3'\nsend a\nexpect one\nexpect one",
      'no match for "one" in new stdout, and sh exited with status 3',
    ],
    ['pipe cat\neof\nsend a', 'cannot send: the input of cat is closed'],
  ])('%j fails', async ([text, message]) => {
    expect(await run(text)).toMatchObject({ verdict: 'fail', message })
  })

  test('a program that Ctrl-S has stopped does not hold up the end of the script', () =>
    passes("term sh -c 'read a; echo stuck'\npress ctrl-s enter\n"))

  test('a program that was killed, or is still running, fails nothing', () =>
    passes('term cat &a&\nterm cat\nkill a\n'))

  test('ttyin points to term when a program in raw mode times out', async () => {
    const { message } = await run("ttyin -stdin a\nexec sh -c 'stty raw; sleep 600'\n-- a --\na\n", { timeout: 1500 })
    expect(message).toContain('use "term"')
  })

  test('check knows the keys, sizes, styles and flags', async () => {
    const text = 'term -size=80 a\npress entr\npress Ctrl+C\nsee -style=rde a\nresize 0x0\nsee a b\nsend -x\n'
    const context = { root: '/', programs: new Set(), extensions: NO_EXTENSIONS }
    const problems = await format().check({ path: '/a.txtar', bytes: Buffer.from(text) }, context)
    expect(problems.map(({ line }) => line)).toEqual([1, 2, 3, 4, 5, 6, 7])
    expect(problems[2].message).toBe('unknown key "Ctrl+C"; did you mean "ctrl-c"?')
  })
})

describe.concurrent('pipes and methods', () => {
  test('turns over pipes take each stream in order', () =>
    passes(
      "pipe sh -c 'while read a; do echo \"{\\\"é\\\": $a}\"; echo log $a >&2; done; echo end'\nsend 1\nsend -file=two\nexpect '\\n'\nexpect '\\n'\ncmpjson stdout want\nexpect -stderr 'log 2'\nstderr 'log 1'\neof\nexpect '\\Aend'\nwait\n-- two --\n2\n-- want --\n{\"é\": 2}\n",
    ))

  test('Script has a method for each command', async () => {
    const seen = []
    const dialogue = async (script) => {
      await script.term('sh', ['-c', 'read a; stty size; read b'], { size: '30x5', name: 'first' })
      await script.term('cat')
      script.focus('first')
      await script.resize(40, 6)
      await script.type('hi')
      await script.press('enter')
      await script.see(/^6 40$/m, { style: 'plain' })
      await script.see('^5 30', { negated: true })
      await script.pipe('sort')
      script.send('b\na\n')
      script.eof()
      seen.push(script.screen, script.read('screen'), await script.expect('b'))
    }
    await passes('dialogue\n', {}, { extensions: { ...NO_EXTENSIONS, commands: new Map([['dialogue', dialogue]]) } })
    expect(seen).toEqual(['hi\n6 40\n', 'hi\n6 40\n', 'a\nb'])
  })
})
