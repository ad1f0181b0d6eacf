import { succeed } from './process.js'
import { failed, median, megabytes, printTable, seconds } from './report.js'
import { peakMemory } from './usage.js'

async function measure(bench, row, size) {
  const { project, command, before, shows, ...options } = await row.prepare(size)
  const results = []
  for (let round = 0; round <= bench.runs; round++) {
    before?.()
    const result = await succeed(command, { cwd: project.root, observe: peakMemory, ...options })
    if (!result.output.match(shows)) throw new Error(`the output lacks ${shows}\n${result.output.slice(-2000)}`)
    console.error(`${row.name}, ${size}: ${seconds(result.seconds)}`)
    if (round > 0) results.push(result)
  }
  return { size, time: median(results.map((each) => each.seconds)), peak: median(results.map((each) => each.peak)) }
}

/**
 * Prints the time and peak memory of each row at each of its one or two `sizes`. A row's `prepare(size)` gives the
 * `project` and `command`, the exit `status`, a pattern that the output `shows`, and what to do `before` each run.
 */
export async function growth(bench, title, rows) {
  const table = []
  for (const row of rows.filter(({ name }) => name.includes(bench.rows))) {
    try {
      if (row.missing) {
        table.push([row.name, `not run: ${row.missing}`])
        continue
      }
      const results = []
      for (const size of row.sizes) results.push(await measure(bench, row, size))
      const cells = results.flatMap(({ size, time, peak }) => [
        size.toLocaleString('en'),
        seconds(time),
        megabytes(peak),
      ])
      const [small, large] = results
      table.push([row.name, ...cells, ...(large ? [`${(large.time / small.time).toFixed(1)}×`] : [])])
    } catch (error) {
      console.error(`${row.name}: ${error.message}`)
      table.push([row.name, failed(error.message)])
    }
  }
  printTable(title, ['What', 'Small', 'Time', 'Peak memory', 'Large', 'Time', 'Peak memory', 'Growth in time'], table)
}
