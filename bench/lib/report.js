export function median(values) {
  const sorted = values.toSorted((a, b) => a - b)
  return (sorted[Math.floor((sorted.length - 1) / 2)] + sorted[Math.floor(sorted.length / 2)]) / 2
}

export const seconds = (value) => `${value.toFixed(value < 1 ? 3 : 2)} s`
export const megabytes = (bytes) => (bytes ? `${Math.round(bytes / 1e6)} MB` : 'not measured')

/** A target, and whether it was reached. */
export const judged = (target, reached) => `${target}: ${reached ? 'met' : '**missed**'}`

/** The text of a row that has no honest figure. The benchmark then ends with status 1. */
export function failed(reason) {
  process.exitCode = 1
  return `**FAILED**: ${reason.split('\n')[0]}`
}

export function printTable(title, heading, rows) {
  const line = (cells) =>
    `| ${heading.map((_, index) => String(cells[index] ?? '').replaceAll('|', '\\|')).join(' | ')} |`
  console.log(`\n### ${title}\n\n${[heading, heading.map(() => '---'), ...rows].map(line).join('\n')}`)
}
