export type Phase =
  | { kind: "flash"; colour: string; seconds: number }
  | { kind: "dark"; seconds: number };

export function seenAt(pattern: Phase[], time: number): string | null {
  const period = pattern.reduce((sum, phase) => sum + phase.seconds, 0);
  if (period === 0) throw new RangeError("the pattern has no length");
  let left = ((time % period) + period) % period;
  let index = 0;
  while (left >= pattern[index].seconds) {
    left -= pattern[index].seconds;
    index++;
  }
  const current = pattern[index];
  return current.kind === "flash" ? current.colour : null;
}
