import { createHash } from 'node:crypto'

/** A stream of choices that depends only on `seeds`. */
export function seeded(...seeds) {
  let drawn = 0
  const fraction = () =>
    createHash('md5')
      .update(`${seeds.join(' ')} ${drawn++}`)
      .digest()
      .readUInt32BE() /
    2 ** 32
  const integer = (low, high) => low + Math.floor(fraction() * (high - low + 1))
  return {
    integer,
    chance: (probability) => fraction() < probability,
    pick: (choices) => choices[integer(0, choices.length - 1)],
    several: (low, high, make) => times(integer(low, high), make),
  }
}

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index))
