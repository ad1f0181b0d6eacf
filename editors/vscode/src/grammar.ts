import { COMMON_HEADERS } from '../../../packages/runtime/src/entries/format.ts'
import { DIALECTS } from '../../../packages/txtar/src/index.ts'

// Makes syntaxes/txtar.tmLanguage.json. To write it afresh, run: npx vitest run grammar -u

/** For each language of a section: the end of the section's name, and the scope of the editor's grammar for it. */
const LANGUAGES: Record<string, [name: string, scope: string]> = {
  jsonl: ['\\.(?:jsonl|ndjson)', 'source.json.lines'],
  jsonc: ['\\.jsonc', 'source.json.comments'],
  json: ['\\.json', 'source.json'],
  javascript: ['\\.[cm]?js', 'source.js'],
  javascriptreact: ['\\.jsx', 'source.js.jsx'],
  typescript: ['\\.[cm]?ts', 'source.ts'],
  typescriptreact: ['\\.tsx', 'source.tsx'],
  yaml: ['\\.ya?ml', 'source.yaml'],
  toml: ['\\.toml', 'source.toml'],
  ini: ['\\.(?:ini|cfg|conf|properties|npmrc|gitconfig|editorconfig)', 'source.ini'],
  shellscript: ['\\.(?:sh|bash|zsh|env|profile|bashrc)', 'source.shell'],
  markdown: ['\\.md', 'text.html.markdown'],
  html: ['\\.html?', 'text.html.basic'],
  xml: ['\\.(?:xml|svg)', 'text.xml'],
  css: ['\\.css', 'source.css'],
  sql: ['\\.sql', 'source.sql'],
  diff: ['\\.(?:diff|patch)', 'source.diff'],
  python: ['\\.py', 'source.python'],
  ruby: ['\\.rb', 'source.ruby'],
  go: ['\\.go', 'source.go'],
  rust: ['\\.rs', 'source.rust'],
  c: ['\\.[ch]', 'source.c'],
  cpp: ['\\.(?:cc|cpp|hpp)', 'source.cpp'],
  java: ['\\.java', 'source.java'],
  lua: ['\\.lua', 'source.lua'],
  dockerfile: ['\\bDockerfile', 'source.dockerfile'],
  makefile: ['\\bMakefile', 'source.makefile'],
}

const scoped = (name: string): { name: string } => ({ name: `${name}.txtar` })
const END_OF_WORD = '(?=[\\s#]|$)'

/** `while`, and not `end`, so that a string or a comment that the section leaves open stops at the next marker. */
function section(name: string): object {
  const dashes = scoped('punctuation.definition.heading')
  return {
    begin: `^(--) +(${name}) +(--)\\r?$`,
    beginCaptures: { 0: scoped('markup.heading'), 1: dashes, 2: scoped('entity.name.section'), 3: dashes },
    while: '^(?!-- .*\\S.* --\\r?$)',
  }
}

export function grammar(): object {
  const builtins = new Set(Object.values(DIALECTS).flatMap(({ commands }) => [...commands.keys()]))
  const variable = { match: '\\$(?:\\{[^}]*\\}|[A-Za-z_]\\w*|[\\d*#$@!?-])', ...scoped('variable.other') }
  const argument = [
    { match: '#.*', ...scoped('comment.line.number-sign') },
    { match: "'(?:[^'\\n]|'')*'?", ...scoped('string.quoted.single') },
    variable,
    { match: '(?<=\\s)--?[A-Za-z][\\w-]*', ...scoped('constant.other.option') },
    { match: '(?<=\\s)&(?:\\w+&)?(?=\\s*(?:#|$))', ...scoped('keyword.operator.background') },
  ]
  const line = {
    begin: `^\\s*(?=\\S)((?:\\[[^\\s#]*\\]\\s+)*)(!\\s+)?(?:(${[...builtins].sort().join('|')})${END_OF_WORD}|([^\\s#'$]+))?`,
    beginCaptures: {
      1: { patterns: [{ match: '\\S+', ...scoped('keyword.control.conditional') }] },
      2: { patterns: [{ match: '!', ...scoped('keyword.control.negation') }] },
      3: scoped('keyword.other.command'),
      4: scoped('entity.name.function'),
    },
    end: '$',
    patterns: argument,
  }
  const header = {
    match: `^#\\s*(${[...COMMON_HEADERS, 'INPUTS'].join('|')})(?:\\([^()]*\\))?\\s*:.*`,
    ...scoped('comment.line.number-sign'),
    captures: { 1: scoped('storage.type.header') },
  }
  const embedded = Object.entries(LANGUAGES).map(([language, [name, scope]]) => ({
    ...section(`.*${name}`),
    contentName: `meta.embedded.block.${language}`,
    patterns: [{ include: scope }],
  }))
  return {
    name: 'Testscript',
    scopeName: 'source.txtar',
    patterns: [...embedded, section('\\S(?:.*\\S)?'), header, line],
  }
}
