export { shippedFile } from './shipped.ts'
