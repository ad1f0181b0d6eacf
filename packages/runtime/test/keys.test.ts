import fc from 'fast-check'
import { expect, test } from 'vitest'
import { FUZZ } from '../../../test/support/format.ts'
import { decodeKeys, encodeKey } from '../src/terminal/keys.ts'

test('a recording names each key so that it is sent again as it came', () => {
  const key = fc.constantFrom(
    ...'enter tab shift-tab backspace delete up end pagedown f1 f12 ctrl-c ctrl-left alt-b alt-enter a [ 語 😀'.split(
      ' ',
    ),
  )
  fc.assert(
    fc.property(fc.array(key), fc.boolean(), (keys, mode) => {
      expect(decodeKeys(keys.map((each) => encodeKey(each, mode)).join(''))).toEqual(keys)
    }),
    FUZZ,
  )
})

test("a terminal's own reports are no keys", () => {
  expect(decodeKeys('\x1b[12;40R\x1b[1;2Ra\x1b]11;rgb:0000/0000/0000\x1b\\\x1b[?62;4c\x1b[<0;3;4M\x1b')).toEqual([
    'a',
    'esc',
  ])
})
