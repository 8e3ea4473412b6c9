type Version = { core: string[]; pre: string[] };
type Condition = { op: string; v: Version };

const DIGITS = "0123456789";
const ALLOWED = DIGITS + "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const only = (s: string, chars: string) => s !== "" && [...s].every((c) => chars.includes(c));
const numeric = (s: string) => only(s, DIGITS);
const valid = (s: string) => only(s, ALLOWED) && !(numeric(s) && s.length > 1 && s[0] === "0");

function parse(text: string): Version {
  const [head, tail, ...extra] = text.split("-");
  const core = head.split(".");
  const pre = tail === undefined ? [] : tail.split(".");
  if (extra.length || core.length !== 3 || !core.every(numeric) || ![...core, ...pre].every(valid)) {
    throw new SyntaxError("invalid version");
  }
  return { core, pre };
}

function parseRange(range: string): Condition[][] {
  return range.split("||").map((alternative) => {
    const words = alternative.split(" ").filter(Boolean);
    if (words.length === 0) throw new SyntaxError("empty alternative");
    return words.map((word) => {
      const op = ["<=", ">=", "=", "<", ">", "~", "^"].find((o) => word.startsWith(o));
      if (!op) throw new SyntaxError("missing operator");
      return { op, v: parse(word.slice(op.length)) };
    });
  });
}

function compareParts(a: string[], b: string[]): number {
  for (let i = 0; i < Math.min(a.length, b.length); i++) {
    const x = a[i], y = b[i];
    if (x === y) continue;
    if (numeric(x) && numeric(y)) return Math.sign(Number(x) - Number(y));
    if (numeric(x)) return -1;
    if (numeric(y)) return 1;
    return x < y ? -1 : 1;
  }
  return Math.sign(a.length - b.length);
}

function order(a: Version, b: Version): number {
  const core = compareParts(a.core, b.core);
  if (core !== 0) return core;
  if (!a.pre.length || !b.pre.length) return Math.sign(b.pre.length - a.pre.length);
  return compareParts(a.pre, b.pre);
}

const agree = (a: Version, b: Version, n: number) => a.core.slice(0, n).every((x, i) => x === b.core[i]);

function holds(x: Version, { op, v }: Condition): boolean {
  const c = order(x, v);
  if (op === "~") return c >= 0 && agree(x, v, 2);
  if (op === "^") return c >= 0 && agree(x, v, v.core.findIndex((n) => n !== "0") + 1 || 3);
  return op.includes(c < 0 ? "<" : c > 0 ? ">" : "=");
}

function matches(x: Version, range: Condition[][]): boolean {
  return range.some((all) => all.every((c) => holds(x, c)) &&
    (x.pre.length === 0 || all.some((c) => c.v.pre.length > 0 && agree(x, c.v, 3))));
}

export function compare(a: string, b: string): number {
  return order(parse(a), parse(b));
}

export function satisfies(version: string, range: string): boolean {
  return matches(parse(version), parseRange(range));
}

export function best(versions: string[], range: string): string | null {
  const parsed = parseRange(range);
  return versions.filter((v) => matches(parse(v), parsed)).sort(compare).pop() ?? null;
}
