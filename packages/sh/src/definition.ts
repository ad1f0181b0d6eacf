import { type FileOptions, flag, type FormatDefinition, list, text, toList } from '@testscript/runtime/definition'
import * as v from 'valibot'
import type { ShSettings } from './options.ts'

/** Options of annotated `.sh` tests. The default glob finds every `.sh` file. One with no test header is never run. */
export interface ShOptions extends FileOptions {
  /**
   * The shell to run each test with, such as `'dash'` or `'bash --posix'`. With a list, each file has a case for each.
   * @default the file's `#!` line, or else `/bin/sh`
   */
  shell?: string | string[]
  /**
   * Milliseconds that a test may take; 0 for no limit. A `TIMEOUT` header overrides it.
   * @default 5000
   */
  timeout?: number
  /**
   * Require `DESCRIPTION`, and a `POSIX_REF` of a known shape.
   * @default false
   */
  strictHeaders?: boolean
  /**
   * Where a test starts, such as `'$SCRIPT_DIR'` or `'$TEST_TMPDIR'`. A `CWD` header overrides it.
   * @default the project's root
   */
  cwd?: string
}

export const NO_TEST_HEADER = 'no EXPECT_…, POSIX_REF or XFAIL header comes before its first command'

export const sh: FormatDefinition<ShOptions, ShSettings> = {
  extension: '.sh',
  isOnByDefault: true,
  startsPrograms: true,
  missingHeader: NO_TEST_HEADER,
  include: ['**/*.sh'],
  includeInDirectory: ['*.sh'],
  schema: {
    shell: v.lazy((input) => (Array.isArray(input) ? v.pipe(list, v.nonEmpty('at least one shell')) : text)),
    strictHeaders: flag,
    cwd: text,
  },
  resolve: (given) => ({
    shells: toList(given.shell),
    timeout: given.timeout ?? 5000,
    strictHeaders: given.strictHeaders ?? false,
    cwd: given.cwd,
  }),
  create: async (options) => (await import('./format.ts')).sh(options),
}
