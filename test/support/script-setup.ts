import { linkPackages } from './install.ts'

/** Each of our own scripts starts in a project that has Vitest and this package installed. */
export default {
  setup(script) {
    linkPackages(script.workDir)
    script.write('package.json', '{ "private": true, "type": "module" }\n')
  },
}
