import fs from 'node:fs'
import path from 'node:path'
import { describe, expect, test } from 'vitest'
import { ProgramProject } from './support.ts'

// Each expected output is what TypeScript 5.9's build of the same files prints.

describe.each(['module', 'commonjs'])('code that depends on types, in a package of type %s', (type) => {
  const output = (files, options = {}) =>
    new ProgramProject({
      'package.json': JSON.stringify({ type }),
      'tsconfig.json': JSON.stringify({ compilerOptions: { module: 'nodenext', ...options } }),
      ...files,
    }).output()

  test("a decorator's metadata sees through imported enums and aliases", async () => {
    const files = {
      'src/types.ts': `export enum Color { Red = 'red' }; export type Id = number; export type Ids = Id[]
        export default interface Shape {}`,
      'src/index.ts': `export * from './types.js'`,
      'src/cli.ts': `import { AddressInfo } from 'node:net'
        import { Color, Id, Ids } from './index.js'
        import Shape from './types.js'
        Reflect.metadata = (_: string, types: Function[]) => () => console.log(types.map(({ name }) => name).join())
        @(() => {}) class Box { constructor(a: Color, b: Id, c: Ids, d: Shape, e: AddressInfo) {} }`,
    }
    const options = { experimentalDecorators: true, emitDecoratorMetadata: true }
    expect(await output(files, options)).toBe('String,Number,Array,Object,Object')
  })

  test('a target before ES2022 assigns class fields', async () => {
    const cli = `class Box { size?: number; next = this.first + 1; constructor(public first: number) {} }
      console.log(new Box(1))`
    expect(await output({ 'src/cli.ts': cli }, { target: 'es2021' })).toBe('Box { first: 1, next: 2 }')
  })

  test('enums, namespaces and `import = require` work, and stacks keep their lines', async () => {
    const files = {
      'src/names.ts': `export const A = 'a'`,
      'src/erased.ts': `export declare const enum Size { Big = 7 }\nexport namespace Only { export type T = 1 }
        console.log('never')`,
      'src/cli.ts': `import path = require('node:path')
        import { A } from './names.js'
        import { Size, Only } from './erased.js'
        export { Only }
        enum Name { First = A }
        namespace Count { export let n = 1 }
        namespace Count { export const next = n + 1 }
        console.log(Name, Size.Big, Count.next, path.posix.sep, /cli\\.ts:\\d+/.exec(new Error().stack)[0])`,
    }
    expect(await output(files)).toBe("{ First: 'a' } 7 2 / cli.ts:8")
  })
})

test('a class that this Node lacks is not taken for a type', async () => {
  const project = new ProgramProject({
    'tsconfig.json': '{ "compilerOptions": { "experimentalDecorators": true, "emitDecoratorMetadata": true } }',
    'src/cli.ts': `import { Future } from 'node:net'\n@(() => {}) class Box { make() { return new Future() } }`,
  })
  expect(await project.output()).toContain("does not provide an export named 'Future'")
})

test('a program may have as many exit listeners as Node allows, with no warning', async () => {
  const project = new ProgramProject({
    'src/cli.ts': `import './other.js'
      for (let count = 0; count < 9; count++) process.on('exit', () => {})`,
    'src/other.ts': 'export {}',
  })
  expect(await project.output()).toBe('')
})

test('JavaScript that `imports` names is not taken for an old build', async () => {
  const project = new ProgramProject({
    'package.json': JSON.stringify({ type: 'module', imports: { '#old': './vendor/old.js' } }),
    'vendor/old.js': 'export default 1',
    'src/cli.ts': `import old from '#old'; console.log(old)`,
  })
  fs.utimesSync(project.path('vendor/old.js'), 1, 1)
  expect(await project.output()).toBe('1')
})

test.each(['a #b', 'a%20b'])('two runs at once follow edits to types and tsconfig, in the folder %s', async (name) => {
  const files = (value, target) => ({
    'base.json': JSON.stringify({ compilerOptions: { module: 'nodenext', target } }),
    'src/size.ts': `export const enum Size { Big = ${value} }`,
  })
  const project = new ProgramProject(
    {
      ...files(1, 'es2021'),
      'tsconfig.json': '{ "extends": "./base.json" }',
      'src/cli.ts': `import { Size } from './size.js'; class Box { size?: Size }; console.log(Size.Big, new Box())`,
    },
    { name },
  )
  expect(await Promise.all([project.output(), project.output()])).toEqual(['1 Box {}', '1 Box {}'])
  project.write(files(2, 'es2022'))
  expect(await project.output()).toBe('2 Box { size: undefined }')
  expect(await project.inputs()).toContain(path.join('src', 'size.ts'))
})
