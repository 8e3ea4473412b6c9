const CYCLE = { error: "#CYCLE" };
const isError = (v) => v !== null && typeof v === "object";
const isCell = (t) => /^[A-Z][1-9]\d?$/.test(t);

function range(a, b) {
  const sorted = (x, y) => [Math.min(x, y), Math.max(x, y)];
  const [left, right] = sorted(a.charCodeAt(0), b.charCodeAt(0));
  const [top, bottom] = sorted(Number(a.slice(1)), Number(b.slice(1)));
  const cells = [];
  for (let r = top; r <= bottom; r++)
    for (let c = left; c <= right; c++) cells.push(String.fromCharCode(c) + r);
  return cells;
}

// A node is a function from a cell reader to a value.
const binary = (op, left, right) => (read) => {
  const a = left(read);
  if (isError(a)) return a;
  const b = right(read);
  if (isError(b)) return b;
  switch (op) {
    case "+": return a + b;
    case "-": return a - b;
    case "*": return a * b;
    case "/": return b === 0 ? { error: "#DIV0" } : a / b;
    default: return a ** b;
  }
};

function parse(source) {
  const tokens = source.match(/[A-Z]+\d*|\d+|\S/g) ?? [];
  const refs = [];
  let pos = 0;
  const peek = () => tokens[pos] ?? "";
  const eat = (t) => peek() === t && ++pos;
  const need = (ok) => { if (!ok) throw new SyntaxError(); };
  function cell() {
    need(isCell(peek()));
    return tokens[pos++];
  }
  function chain(ops, operand) {
    let node = operand();
    while (ops.includes(peek())) node = binary(tokens[pos++], node, operand());
    return node;
  }
  const expression = () => chain(["+", "-"], term);
  const term = () => chain(["*", "/"], unary);
  function unary() {
    if (eat("-")) return binary("-", () => 0, unary());
    const base = atom();
    return eat("^") ? binary("^", base, unary()) : base;
  }
  function atom() {
    if (/^\d+$/.test(peek())) {
      const n = Number(tokens[pos++]);
      return () => n;
    }
    if (eat("(")) {
      const node = expression();
      need(eat(")"));
      return node;
    }
    if (eat("SUM")) {
      need(eat("("));
      const from = cell();
      need(eat(":"));
      const cells = range(from, cell());
      need(eat(")"));
      refs.push(...cells);
      return (read) => {
        const values = cells.map(read);
        return values.find(isError) ?? values.filter((v) => typeof v === "number").reduce((a, b) => a + b, 0);
      };
    }
    const name = cell();
    refs.push(name);
    return (read) => {
      const v = read(name);
      return typeof v === "string" ? { error: "#VALUE" } : v ?? 0;
    };
  }
  try {
    const run = expression();
    need(pos === tokens.length);
    return { refs, run };
  } catch {
    return { refs: [], run: () => ({ error: "#SYNTAX" }) };
  }
}

export class Sheet {
  #cells = new Map();

  set(cell, text) {
    if (text === "") this.#cells.delete(cell);
    else if (text.startsWith("=")) this.#cells.set(cell, parse(text.slice(1)));
    else this.#cells.set(cell, { refs: [], run: () => (/^-?\d+$/.test(text) ? Number(text) : text) });
  }

  get(cell) {
    const memo = new Map();
    const read = (name) => {
      const entry = this.#cells.get(name);
      if (!entry) return null;
      if (!memo.has(name)) {
        memo.set(name, CYCLE); // stays if a reference leads to a cycle
        if (!entry.refs.some((r) => read(r) === CYCLE)) memo.set(name, entry.run(read));
      }
      return memo.get(name);
    };
    const value = read(cell);
    return isError(value) ? value.error : value;
  }
}
