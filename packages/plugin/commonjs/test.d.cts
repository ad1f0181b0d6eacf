import type * as esm from '../../../dist/test.js' with { 'resolution-mode': 'import' }

export type * from '../../../dist/test.js' with { 'resolution-mode': 'import' }
export declare const run: typeof esm.run
export declare const test: typeof esm.test
export declare const defineSetup: typeof esm.defineSetup
