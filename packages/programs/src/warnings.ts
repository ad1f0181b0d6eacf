/** Runs `action`, and hands each warning that Node emits meanwhile to `handle`, which may pass it on with `emit`. */
export function interceptWarnings<T>(action: () => T, handle: (emit: () => void) => void = () => {}): T {
  const emitWarning: typeof process.emitWarning = Reflect.get(process, 'emitWarning')
  process.emitWarning = (...args: unknown[]) => handle(() => Reflect.apply(emitWarning, process, args))
  try {
    return action()
  } finally {
    process.emitWarning = emitWarning
  }
}
