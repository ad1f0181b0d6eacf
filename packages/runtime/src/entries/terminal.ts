// Pseudo-terminals: keys, sizes, styles and recordings.
export { encodeKey, KEY_NAMES } from '../terminal/keys.ts'
export { recordDialogue, type Recording } from '../terminal/recording.ts'
export type { Search } from '../terminal/search.ts'
export { DEFAULT_SIZE, readSize, type Size } from '../terminal/size.ts'
export { readStyles } from '../terminal/styles.ts'
export { prepareTerminal, type TtyInput } from '../terminal/tty-input.ts'
