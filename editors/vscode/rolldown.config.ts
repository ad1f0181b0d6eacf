import fs from 'node:fs'
import { defineConfig } from 'rolldown'
import { notices } from '../../rolldown.config.ts'

export default defineConfig({
  input: 'editors/vscode/src/extension.ts',
  platform: 'node',
  external: ['vscode'],
  plugins: [
    notices('NOTICES.md'),
    {
      name: 'licence',
      generateBundle() {
        this.emitFile({ type: 'asset', fileName: 'LICENSE', source: fs.readFileSync('LICENSE') })
      },
    },
  ],
  output: { dir: 'editors/vscode/dist', entryFileNames: '[name].cjs', format: 'cjs', cleanDir: true, minify: true },
})
