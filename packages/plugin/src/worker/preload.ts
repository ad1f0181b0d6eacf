// What a worker loads while it waits for its first script.
import { useCompileCache } from './compile-cache.ts'

const cache = new URL(import.meta.url).searchParams.get('cache')
if (cache) useCompileCache(cache)
await Promise.all([import('./index.ts'), import('@testscript/txtar'), import('@testscript/sh'), import('re2js')])
