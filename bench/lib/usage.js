// What a process and its descendants hold, from /proc. Elsewhere than on Linux every figure is 0.
import fs from 'node:fs'

/** A process may end at any moment between two reads. */
function orNothing(read) {
  try {
    return read()
  } catch {
    return []
  }
}

function family(pid) {
  const children = orNothing(() => fs.readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').match(/\d+/g) ?? [])
  return [pid, ...children.flatMap(family)]
}

function bytesOf(pid, field) {
  const [, kilobytes = 0] = orNothing(
    () => fs.readFileSync(`/proc/${pid}/status`, 'utf8').match(`${field}:\\s+(\\d+)`) ?? [],
  )
  return kilobytes * 1024
}

const total = (pid, measure) => family(pid).reduce((sum, each) => sum + measure(each), 0)

export const usage = (pid) => ({
  memory: total(pid, (each) => bytesOf(each, 'VmRSS')),
  descriptors: total(pid, (each) => orNothing(() => fs.readdirSync(`/proc/${each}/fd`)).length),
})

/** For the `observe` option of `timed`: the largest sum of the high-water marks of the processes alive together. */
export function peakMemory(pid) {
  let peak = 0
  const timer = setInterval(
    () =>
      (peak = Math.max(
        peak,
        total(pid, (each) => bytesOf(each, 'VmHWM')),
      )),
    20,
  )
  return () => {
    clearInterval(timer)
    return { peak }
  }
}
