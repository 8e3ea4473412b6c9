export type Phase =
  | { kind: "flash"; colour: string; seconds: number }
  | { kind: "dark"; seconds: number };

export function seenAt(pattern: Phase[], time: number): string | null {
  throw new Error("not implemented");
}
