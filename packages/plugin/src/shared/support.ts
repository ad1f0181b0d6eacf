import { createRequire } from 'node:module'
import { UsageError } from '@testscript/engine'
import { TIERS } from '@testscript/runtime/format'
import type { SerializedConfig } from 'vitest'

// Which versions of Vitest work. The range is also in `peerDependencies`, and a test holds the two together.

export const SUPPORTED = '^4.1.1 || ^5.0.0'

export function installedVersion(): string {
  return (createRequire(import.meta.url)('vitest/package.json') as { version: string }).version
}

export function checkVersion(version: string = installedVersion()): void {
  const [major, minor = 0, patch = 0] = version.split('.').map((part) => Number.parseInt(part))
  const fits = SUPPORTED.split(' || ').some((range) => {
    const [wanted, leastMinor = 0, leastPatch = 0] = range.slice(1).split('.').map(Number)
    return major === wanted && (minor - leastMinor || patch - leastPatch) >= 0
  })
  if (!fits) throw new UsageError(`Vitest ${version} is not supported; install a version in the range ${SUPPORTED}`)
}

/** The error for a private part of Vitest that is not there. */
export function missingInternal(name: string): Error {
  return new UsageError(
    `Vitest ${installedVersion()} has no ${name}, which this version needs; update vitest-testscript, or go back to an earlier Vitest`,
  )
}

/** Declares the tiers as tags, since Vitest refuses a tag that its config does not list. */
export function declareTags({ tags }: Pick<SerializedConfig, 'tags'>): void {
  for (const tier of TIERS) if (!tags.some(({ name }) => name === tier)) tags.push({ name: tier })
}
