import path from 'node:path'
import { bomLength, crlfToLf, editBytes, isCrlf } from '@testscript/runtime/format'
import type { DialectRules } from './dialects/rules.ts'

export interface Section {
  name: string
  /** The offsets of the marker line, of the body as it stands in the file, and of the end of that body. */
  markerStart: number
  start: number
  end: number
  /** What is written to the work directory. */
  data: Buffer
}

export interface Archive {
  script: Buffer
  sections: Section[]
}

type Syntax = Pick<DialectRules, 'markerName' | 'sectionData'>

const LF = 10
const EMPTY = Buffer.alloc(0)
const NEWLINE = Buffer.from('\n')
/** No file name is this long, and a line that is not looked at need not be decoded. */
const LONGEST_MARKER = 8192

export function scriptName(file: string): string {
  return path.basename(file).replace(/(?<=.)\.(txtar|txt)$/, '')
}

export function withFinalNewline(bytes: Buffer): Buffer {
  return bytes.length === 0 || bytes.at(-1) === LF ? bytes : Buffer.concat([bytes, NEWLINE])
}

/** Any bytes are an archive: there are no syntax errors. One with CRLF on every line reads as it would with LF. */
export function parseArchive(bytes: Buffer, syntax: Syntax): Archive {
  const first = bomLength(bytes)
  const markers: Pick<Section, 'name' | 'markerStart' | 'start'>[] = []
  for (let at = bytes.indexOf('-- ', first); at >= 0;) {
    const markerStart = Math.max(first, bytes.lastIndexOf(LF, at) + 1)
    const newline = bytes.indexOf(LF, at)
    const end = newline < 0 ? bytes.length : newline
    const start = Math.min(end + 1, bytes.length)
    const name = end - markerStart <= LONGEST_MARKER && syntax.markerName(bytes.toString('utf8', markerStart, end))
    if (name) markers.push({ name, markerStart, start })
    at = bytes.indexOf('-- ', start)
  }
  const asTyped = isCrlf(bytes) ? crlfToLf : (part: Buffer) => part
  const sections = markers.map((marker, index) => {
    const end = markers[index + 1]?.markerStart ?? bytes.length
    return { ...marker, end, data: syntax.sectionData(asTyped(bytes.subarray(marker.start, end))) }
  })
  return { script: asTyped(bytes.subarray(first, markers[0]?.markerStart)), sections }
}

export function formatArchive(script: Buffer, files: Pick<Section, 'name' | 'data'>[]): Buffer {
  const sections = files.flatMap(({ name, data }) => [Buffer.from(`-- ${name} --\n`), withFinalNewline(data)])
  return Buffer.concat([withFinalNewline(script), ...sections])
}

/** A change to one section. With no `section` it is added, and with no `body` it is removed. */
export interface SectionEdit {
  name: string
  section: Section | undefined
  body: Buffer | undefined
  /** The section that a new one follows. By default, the last. */
  after?: Section | undefined
}

/** The file with some sections changed, in its own kind of line end. Every other byte stays. */
export function editSections(bytes: Buffer, edits: SectionEdit[]): Buffer {
  const lineEnd = isCrlf(bytes) ? '\r\n' : '\n'
  // An empty section's new body goes before the sections that are added after it.
  const splices = edits
    .toSorted((a, b) => Number(!a.section) - Number(!b.section))
    .map(({ name, section, body, after }) => {
      const end = section?.end ?? after?.end ?? bytes.length
      if (!section) return { start: end, end, text: Buffer.concat([Buffer.from(`-- ${name} --\n`), body ?? EMPTY]) }
      return { start: body ? section.start : section.markerStart, end, text: body ?? EMPTY }
    })
  const parts: Buffer[] = []
  let offset = 0
  for (const { start, end, text } of splices.sort((a, b) => a.end - b.end || a.start - b.start)) {
    const kept = bytes.subarray(offset, start)
    // The file's last line may be unterminated.
    parts.push(kept, kept.length === 0 || kept.at(-1) === LF ? EMPTY : Buffer.from(lineEnd))
    parts.push(editBytes(text, (each) => each.replaceAll('\n', lineEnd)))
    offset = end
  }
  return Buffer.concat([...parts, bytes.subarray(offset)])
}

export function hasMarkerLine(body: Buffer, syntax: Syntax): boolean {
  return parseArchive(Buffer.concat([NEWLINE, body]), syntax).sections.length > 0
}

/** Puts `>` before every line, which keeps marker lines from ending the section. */
export function quoteLines(bytes: Buffer): Buffer {
  return editBytes(bytes, (text) => text.replace(/(?<=^|\n)(?!$)/g, '>'))
}

export function unquoteLines(bytes: Buffer): Buffer {
  return editBytes(bytes, (text) => text.replace(/(?<=^|\n)>/g, ''))
}

/** Gives the line that an offset lies on. Offsets must be asked for in rising order. */
export function lineCounter(bytes: Buffer): (offset: number) => number {
  let [line, counted] = [1, 0]
  return (offset) => {
    for (; counted < offset; counted++) if (bytes[counted] === LF) line++
    return line
  }
}
