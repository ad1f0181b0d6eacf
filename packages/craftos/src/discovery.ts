import { globSync } from 'tinyglobby'
import { craftos } from './definition.ts'

/** Whether a project has files that would be Lua tests if the format were turned on. */
export function hasLuaTests(root: string): boolean {
  return globSync(craftos.include, { cwd: root }).length > 0
}
