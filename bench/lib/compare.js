import { failed, judged, median, printTable, seconds } from './report.js'

function mismatch(expected, { verdicts, output }) {
  if (verdicts.size === 0) return `no verdicts\n${output.slice(-2000)}`
  const names = [...new Set([...expected.keys(), ...verdicts.keys()])]
  const wrong = names.filter((name) => expected.get(name) !== verdicts.get(name))
  const shown = wrong.map(
    (name) => `${name} (${verdicts.get(name) ?? 'absent'}, not ${expected.get(name) ?? 'absent'})`,
  )
  return wrong.length > 0
    ? `${wrong.length} of ${names.length} verdicts differ, such as ${shown.join('\n')}`
    : undefined
}

function ratioCell(peer, us) {
  const ratio = median(peer.times) / median(us.times)
  const text = `${ratio.toFixed(2)}×${ratio < 1 && !peer.floor ? ' **we lose**' : ''}`
  return { ratio, text: us.problem ? 'no figure' : text }
}

function peerRow(peer, ours) {
  const cells = new Map(ours.map((us) => [us.id, ratioCell(peer, us)]))
  const target = (figure) => {
    if (!figure) return ''
    const isKnown = ours.some((us) => us.id === 'plugin' && !us.problem)
    return isKnown ? judged(`${figure}×`, cells.get('plugin').ratio >= figure) : `${figure}×`
  }
  return [...[...cells.values()].map(({ text }) => text), target(peer.must), target(peer.aim)]
}

/** For a variant of the plugin: how many times as long it takes as the plugin alone. */
function variantRow({ times, within }, ours) {
  const plugin = ours.find(({ id, problem }) => id === 'plugin' && !problem)
  if (!within || !plugin) return []
  const ratio = median(times) / median(plugin.times)
  const cells = ours.map((us) => (us === plugin ? `${ratio.toFixed(2)}×` : ''))
  return [...cells, ...[within.must, within.aim].map((most) => judged(`at most ${most}×`, ratio <= most))]
}

/**
 * Runs us and the peers in turn, and prints their table. Each is `{ id, label, run, missing, must, aim }`, and `run` gives
 * `{ seconds, verdicts }`. Every run must give the `expected` verdicts or, where none are known, those of the first.
 */
export async function compare(bench, { title, expected, ours: allOurs, peers: allPeers }) {
  const chosen = (all, ids) => all.filter(({ id }) => ids.includes(id)).map((each) => ({ ...each, times: [] }))
  const [ours, peers] = [chosen(allOurs, bench.us), chosen(allPeers, bench.peers)]
  for (let round = 0; round <= bench.runs; round++) {
    for (const each of [...ours, ...peers].filter(({ missing, problem }) => !missing && !problem)) {
      try {
        const result = await each.run()
        if (!each.floor) each.problem = mismatch((expected ??= result.verdicts), result)
        if (round > 0) each.times.push(result.seconds)
        console.error(`${round === 0 ? 'warm-up' : `run ${round}`}: ${each.label}: ${seconds(result.seconds)}`)
      } catch (error) {
        each.problem = error.message
      }
      if (each.problem) console.error(`${each.label}: ${each.problem}`)
    }
  }
  const row = (each) => {
    if (each.missing) return [each.label, `not run: ${each.missing}`]
    if (each.problem) return [each.label, failed(each.problem)]
    const range = `${seconds(Math.min(...each.times))} to ${seconds(Math.max(...each.times))}`
    return [
      each.label,
      seconds(median(each.times)),
      range,
      ...(peers.includes(each) ? peerRow(each, ours) : variantRow(each, ours)),
    ]
  }
  const heading = ['Runner', 'Median', 'Range', ...ours.map(({ id }) => `Its time ÷ our ${id}'s`), 'Must reach', 'Aim']
  printTable(title, heading, [...ours, ...peers].map(row))
}

/** The verdicts of a generated workload. The first script is made to fail, so that a runner that checks nothing shows up. */
export const firstFails = (names) => new Map(names.map((name, index) => [name, index === 0 ? 'fail' : 'pass']))
