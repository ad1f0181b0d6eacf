/** Holds the directory of the script's stubs. */
export const STUBS_VARIABLE = 'TESTSCRIPT_STUBS'
