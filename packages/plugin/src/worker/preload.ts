// What a worker in watch mode loads while it waits for its first script.
import './index.ts'

await Promise.all([import('@testscript/txtar'), import('@testscript/sh'), import('re2js')])
