const CONTROL = ["if", "else", "then", "times", "end", "i", ":", ";"];
const wrap = (n) => (n << 16) >> 16;

function fail(message) {
  throw new Error(message);
}

function isNumber(token) {
  const digits = token.startsWith("-") ? token.slice(1) : token;
  return digits !== "" && [...digits].every((c) => c >= "0" && c <= "9");
}

const divide = (a, b) => (b === 0 ? fail("division by zero") : Math.floor(a / b));

export function run(source) {
  const tokens = source.toLowerCase().split("\n").join(" ").split(" ").filter(Boolean);
  const stack = [];
  const take = (n) => (stack.length < n ? fail("stack underflow") : stack.splice(-n));
  const word = (n, f) => () => stack.push(...f(...take(n)).map(wrap));
  const words = new Map([
    ["+", word(2, (a, b) => [a + b])],
    ["-", word(2, (a, b) => [a - b])],
    ["*", word(2, (a, b) => [a * b])],
    ["/", word(2, (a, b) => [divide(a, b)])],
    ["mod", word(2, (a, b) => [a - b * divide(a, b)])],
    ["<", word(2, (a, b) => [a < b ? -1 : 0])],
    ["=", word(2, (a, b) => [a === b ? -1 : 0])],
    ["dup", word(1, (a) => [a, a])],
    ["drop", word(1, () => [])],
    ["swap", word(2, (a, b) => [b, a])],
    ["over", word(2, (a, b) => [a, b, a])],
    ["rot", word(3, (a, b, c) => [b, c, a])],
  ]);
  let at = 0;

  // Compiles up to and including a closer. The top level closes with undefined.
  function block(closers, inLoop) {
    const steps = [];
    while (true) {
      const token = tokens[at++];
      if (closers.includes(token)) return (round) => steps.forEach((step) => step(round));
      if (token === ":" && closers.includes(undefined)) {
        const name = tokens[at++];
        if (name === undefined || isNumber(name) || CONTROL.includes(name)) fail("bad syntax");
        words.set(name, block([";"], false));
      } else if (token === "if") {
        const yes = block(["else", "then"], inLoop);
        const no = tokens[at - 1] === "else" ? block(["then"], inLoop) : () => {};
        steps.push((round) => (take(1)[0] !== 0 ? yes(round) : no(round)));
      } else if (token === "times") {
        const body = block(["end"], true);
        steps.push(() => {
          const [count] = take(1);
          for (let i = 0; i < count; i++) body(i);
        });
      } else if (token === "i" && inLoop) {
        steps.push((round) => stack.push(round));
      } else if (token === undefined || CONTROL.includes(token)) {
        fail("bad syntax");
      } else if (isNumber(token)) {
        const value = Number(BigInt.asIntN(16, BigInt(token)));
        steps.push(() => stack.push(value));
      } else {
        steps.push(words.get(token) ?? fail("unknown word"));
      }
    }
  }

  block([undefined], false)();
  return stack;
}
