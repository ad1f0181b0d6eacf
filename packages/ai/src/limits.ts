/** How many model processes one tool, or one worker, runs at a time. */
export const MOST_AT_ONCE = 4

/** A model keeps count of a few hundred lines well, and its answer for them stays short. */
export const CHUNK_LINES = 500
export const CHUNK_BYTES: number = 32 * 1024

/** The longest text that must be seen whole: one line, or the subject of a claim. */
export const TEXT_LIMIT: number = 256 * 1024

/** The longest text that the model may have to write out again. */
export const REWRITE_LIMIT: number = 64 * 1024
