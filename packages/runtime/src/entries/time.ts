// Durations, deadlines and the scheduler.
export { settlesWithin } from '../time/deadline.ts'
export { formatDuration, parseDuration } from '../time/duration.ts'
export { usableCores } from '../time/machine.ts'
export { Scheduler } from '../time/scheduler.ts'
