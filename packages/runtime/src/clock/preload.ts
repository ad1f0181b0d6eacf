import { getEnvironmentData, setEnvironmentData } from 'node:worker_threads'
import { CLOCK_VARIABLE } from './variable.ts'

// Runs in the program under test, by `node --require`. It moves the date and leaves timers alone.

const RealDate = Date

function moveDate(now: () => number): void {
  RealDate.now = now
  globalThis.Date = RealDate.prototype.constructor = new Proxy(RealDate, {
    apply: () => new RealDate(now()).toString(),
    construct: (target, args, newTarget) => Reflect.construct(target, args.length > 0 ? args : [now()], newTarget),
  })
}

/** These read the system's clock themselves when they are given no date. */
function moveIntl(now: () => number): void {
  const { prototype } = Intl.DateTimeFormat
  const original = Object.defineProperties({}, Object.getOwnPropertyDescriptors(prototype)) as Intl.DateTimeFormat
  Object.defineProperty(prototype, 'format', {
    get(this: Intl.DateTimeFormat) {
      const format = Reflect.get(original, 'format', this) as (date: unknown) => string
      return (date: unknown = now()) => format(date)
    },
  })
  prototype.formatToParts = function (date = now()) {
    return original.formatToParts.call(this, date)
  }
}

interface TemporalApi {
  Now: Record<string, (zone?: unknown) => unknown>
  Instant: { fromEpochMilliseconds: (ms: number) => { toZonedDateTimeISO: (zone: unknown) => ZonedDateTime } }
}
type ZonedDateTime = Record<'toPlainDateTime' | 'toPlainDate' | 'toPlainTime', () => unknown>

function moveTemporal({ Now, Instant }: TemporalApi, now: () => number): void {
  const zoned = (zone = Now.timeZoneId?.()): ZonedDateTime =>
    Instant.fromEpochMilliseconds(now()).toZonedDateTimeISO(zone)
  Now.instant = () => Instant.fromEpochMilliseconds(now())
  Now.zonedDateTimeISO = zoned
  Now.plainDateTimeISO = (zone) => zoned(zone).toPlainDateTime()
  Now.plainDateISO = (zone) => zoned(zone).toPlainDate()
  Now.plainTimeISO = (zone) => zoned(zone).toPlainTime()
}

function install(setting: string): void {
  const start = Number.parseInt(setting, 10)
  const realNow = RealDate.now
  // A program's threads share its clock, and do not start it again.
  const offset = (getEnvironmentData(CLOCK_VARIABLE) as number | undefined) ?? start - realNow()
  setEnvironmentData(CLOCK_VARIABLE, offset)
  const now = setting.endsWith(' frozen') ? () => start : () => realNow() + offset
  moveDate(now)
  if (typeof Intl === 'object') moveIntl(now)
  const { Temporal } = globalThis as { Temporal?: TemporalApi }
  if (Temporal) moveTemporal(Temporal, now)
  Object.defineProperty(performance, 'timeOrigin', { value: performance.timeOrigin + offset, configurable: true })
}

const setting = process.env[CLOCK_VARIABLE]
if (setting) install(setting)
