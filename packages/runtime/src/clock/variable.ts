/** Holds milliseconds since 1970, followed by ` frozen` if time is to stand still. */
export const CLOCK_VARIABLE = 'TESTSCRIPT_CLOCK'
