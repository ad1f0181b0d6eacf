// Reading, writing and removing files, and working with paths.
export { removeTree } from '../cleanup/remove.ts'
export {
  ancestors,
  isNullDevice,
  isWithin,
  makeDirectories,
  readRegularFile,
  realPathOf,
  relativePath,
  renameWhenFree,
  replaceFile,
  SIZE_LIMIT,
  SIZE_LIMIT_TEXT,
  withSlashes,
  writeRegularFile,
} from '../files.ts'
export { shippedFile } from '../shipped.ts'
export { statOf } from '../stat.ts'
