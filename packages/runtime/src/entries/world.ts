// What a script sets up around its programs: stubs, HTTP servers, the clock and Git.
export { clockVariables } from '../clock/clock.ts'
export { checkFetch, checkUrl } from '../http/fetch.ts'
export { checkHeaders, type HeaderValues, withType } from '../http/message.ts'
export { checkRoute, LOOPBACK } from '../http/servers.ts'
export { checkTarget } from '../http/target.ts'
export type { TextPattern } from '../world/answers.ts'
export { gitConfigText } from '../world/git.ts'
export { checkStub } from '../world/stubs.ts'
