export { type Measurement, startMeasurement } from './measurement.ts'
export { withMeasuringRuns } from './measuring-run.ts'
