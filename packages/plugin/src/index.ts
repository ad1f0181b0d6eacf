export { commandLinePlugin } from './plugin.ts'
export { scriptProjects } from './project.ts'
