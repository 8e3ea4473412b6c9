export function compare(a: string, b: string): number {
  throw new Error("TODO");
}

export function satisfies(version: string, range: string): boolean {
  throw new Error("TODO");
}

export function best(versions: string[], range: string): string | null {
  throw new Error("TODO");
}
