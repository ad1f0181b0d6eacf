import net from 'node:net'
import { describe, expect, test } from 'vitest'
import { NO_EXTENSIONS } from '../../../test/support/format.ts'
import { passes, run } from './support.ts'

describe.concurrent.for(['go', 'rs'])('in the %s dialect', (dialect) => {
  test('routes marked -once are used up in order, and then the latest wins', () =>
    passes(
      `server API
route -status=500 GET /a
route -once -status=503 GET /a
route -status=201 GET /[..]
route -once -status=429 GET /a
fetch -status=503 $API/a
fetch -status=429 $API/a?x=1
fetch -status=201 $API/a
! fetch -status=500 $API/a
requested -count=4 GET /a
requested -count=1 GET /a?x=1
! requested POST /a`,
      { dialect },
    ))

  test('bodies and headers go both ways', () =>
    passes(
      `server API
route -header='X-Id: 7' -header='x-id: 8' POST /users user.json
fetch -body=user.json -header='Authorization: Bearer abc' $API/users
cmp stdout user.json
cmp request-body user.json
grep 'content-type: application/json' response-headers
grep 'x-id: 7, 8' response-headers
grep 'authorization: Bearer abc' request-headers
requested -header='content-type: application/json' -body=Ada -save=got POST /users
cmp got user.json
! requested -header='Authorization: Basic [..]' POST /users
! requested -body=Grace POST /users
-- user.json --\n{"name": "Ada"}\n`,
      { dialect },
    ))

  test('an unexpected request gets 501, and fails the script under !', async () => {
    const { errors, line, message, transcript } = await run(
      'server API\nroute GET /a\nfetch $API/a\n! fetch -method=PUT $API/a?b\nexec echo later',
      { dialect },
    )
    expect([errors.length, line]).toEqual([1, 4])
    expect(message).toBe(
      'no route matches the request: PUT /a?b\nroutes left:\n  GET /a\nrequests:\n  GET /a\n  PUT /a?b',
    )
    expect(transcript).toContain('[status 501]')
    expect(transcript).not.toContain('later')
  })
})

test.concurrent.for([
  ['/a', '/a?x=1', true],
  ['/a', '/a/', false],
  ['/a?x=1', '/a', false],
  ['/a?x=1', '/a?x=1&y=2', false],
  ['/a?', '/a?x=1', false],
  ['/a?y=2&x=1', '/a?x=1&y=2', true],
  ['/a?x=1&y=2', '/a?x=1%26y=2', false],
  ['/a?q=a b', '/a?q=a+b', true],
  ['/a?x=1&[..]', '/a?x=1&b=2&c=3', true],
  ['/a?[..]page=2[..]', '/a?z=1&page=2&b=3', true],
  ['/@s%2fn', '/%40s%2Fn', true],
  ['/@s/n', '/@s%2fn', false],
  ['/é', '/%C3%A9', true],
  ['/a/[..]/a', '/a/a', false],
  ['/b/[..][..]', '/a/1', false],
  ['/a/[..]/b/[..]', '/a/1/2/b/3', true],
])('the route %s and the request %s: %s', async ([route, request, fits]) => {
  const { verdict } = await run(`server API\nroute GET '${route}'\nfetch $API'${request}'`)
  expect(verdict).toBe(fits ? 'pass' : 'fail')
})

test.concurrent('each server has its own routes, and a body can name one', () =>
  passes(`server A\nserver B\nroute -server=A -expand GET / link\nroute -status=404 GET /
fetch $A\nstdout ^\${B@R}/x$\n! fetch $B\nrequested -count=1 -server=A GET /\n-- link --\n$B/x`))

test.concurrent('a route can be late, or never answer', () =>
  passes(`server API\nroute -delay=1h GET /slow\nroute -drop GET /cut\n! fetch $API/cut
exec node -e 'fetch(process.env.API + "/slow", { signal: AbortSignal.timeout(200) }).catch((e) => console.log(e.name))'
stdout TimeoutError`))

test.concurrent('a failed check shows the request that came nearest', async () => {
  const { message } = await run(
    "server API\nroute GET /a\nfetch -header='X-A: 1' $API/a\nrequested -header='X-A: 2' GET /a",
  )
  expect(message).toMatch(/^found no request for GET \/a with "x-a: 2"\nrequests:\n {2}GET \/a\n[^]*x-a: 1/)
})

test.concurrent.for([
  ['route GET /a', /no server yet/],
  ['! requested GET /a', /no server yet/],
  ['server API\n! grep x request-body', /no request has arrived/],
  ['server API\nserver API', /already called API/],
  ['server API\nroute GET /a missing.json', /missing.json does not exist/],
  ['server API\nroute GET /a\n! fetch $API/a', /status 200, which was not expected/],
  ['server API\nroute -status=404 GET /a\nfetch $API/a', /status 404, expected one below 400/],
  ["server API\nexec echo $API\ncapture PORT ':(\\d+)'\n! fetch https://127.0.0.1:$PORT", /not plain HTTP/],
])('%j fails', async ([text, reason]) => {
  expect((await run(text)).message).toMatch(reason)
})

test('a server listens on loopback, and ends with its script', async () => {
  let url
  let socket
  const hook = async (script) => {
    url = new URL(await script.server('API'))
    socket = net.connect(url.port, url.hostname).resume()
    await new Promise((resolve) => socket.once('connect', resolve))
  }
  await passes('env', {}, { extensions: { ...NO_EXTENSIONS, hooks: [hook] } })
  expect(url.hostname).toBe('127.0.0.1')
  await expect.poll(() => socket.destroyed).toBe(true)
})

test("-u writes a server's variables for its address, and keeps wildcards that still fit", async () => {
  const lines = `server API HOST\nexec echo $API/a //$HOST/b\nmatch stdout want
exec echo '"'$API'"'\ncmpjson stdout want.json\nexec echo $WORK $API\nmatch stdout old\n-- old --\n[WORK] http://[..]\n`
  const { text, verdict } = await run(lines, {}, { update: true })
  expect([verdict, text]).toEqual(['pass', `${lines}-- want --\n[API]/a //[HOST]/b\n-- want.json --\n"[API]"\n`])
  const other = await run('server A\nserver B\nexec echo $A\nmatch stdout want\n-- want --\n[B]')
  expect(other.verdict).toBe('fail')
})
