export async function craftos(_argv: string[]): Promise<number> {
  throw new Error('the craftos subcommand is not built yet')
}
