import { run } from "./stack.js";

const gives = (source, stack) => expect(run(source)).toEqual(stack);
const fails = (message, ...sources) => sources.forEach((s) => expect(() => run(s)).toThrow(message));

test("empty", () => gives("", []));
test("spacing and case", () => gives(" 1\n\n2  SWAP : Foo 9 ; fOO", [2, 1, 9]));
test("literals wrap", () => gives("32768 -32769 65536", [-32768, 32767, 0]));
test("arithmetic", () => gives("2 3 + 2 3 - 2 3 *", [5, -1, 6]));
test("arithmetic wraps", () => gives("32767 1 + -32768 1 - 256 256 * -32768 -1 /", [-32768, 32767, 0, -32768]));
test("division", () => gives("7 2 / -7 2 / 7 -2 /", [3, -4, -4]));
test("mod", () => gives("7 3 mod -7 3 mod 7 -3 mod", [1, 2, -2]));
test("no negative zero", () => gives("-0 0 -1 * 0 -1 / -4 2 mod", [0, 0, 0, 0]));
test("comparisons", () => gives("1 2 < 2 2 < 3 2 < 2 2 = 1 2 =", [-1, 0, 0, -1, 0]));
test("dup and drop", () => gives("1 dup 2 drop", [1, 1]));
test("over", () => gives("1 2 over", [1, 2, 1]));
test("rot", () => gives("1 2 3 rot", [2, 3, 1]));
test("if", () => gives("5 if 1 then 0 if 2 then", [1]));
test("nested else", () => gives("-1 if 0 if 1 else 2 then else 3 then", [2]));
test("counts under 1", () => gives("0 times 1 end -2 times 1 end", []));
test("nested loops", () => gives("2 times 2 times i end i end", [0, 1, 0, 0, 1, 1]));
test("i inside if", () => gives("3 times i if i else i then end", [0, 1, 2]));
test("replacing a built-in", () => gives(": dup dup dup ; 1 dup", [1, 1, 1]));
test("calls start afresh", () => {
  run(": foo 1 ;");
  fails("unknown word", "foo");
});
test("underflow", () => fails("stack underflow", "1 +", "dup", "drop", "1 2 rot", "if then", "times end"));
test("zero divisor", () => fails("division by zero", "1 0 /", "1 0 mod"));
test("unknown words", () => fails("unknown word", "drop foo", "0 if foo then", ": f f ;", "1.5"));
test("unmatched", () => fails("bad syntax", "drop then", "1 if", "1 times then", ";", ": f 1", "1 if else else then"));
test("bad definitions", () => fails("bad syntax", ":", ": 5 ;", ": if ;", ": i ;", ": f : g ; ;", "0 if : f ; then"));
test("stray i", () => fails("bad syntax", "i", ": f i ; 1 times f end"));
test("example 1", () => gives("1 25 times 3 * i + end", [-19137]));
test("example 2", () => gives("12345 12 times 251 * 17 + dup 7 mod - end", [-14224]));
test("example 3", () => gives(": f dup * ; : g f f ; : f 1 + ; 23 g f -9 /", [-1967]));
test("long loop", () => {
  const wrap = (n) => (n << 16) >> 16;
  let x = 3;
  for (let i = 0; i < 500; i++) x = wrap(x + Math.floor(wrap(x * x) / 7) + i);
  gives("3 500 times dup dup * 7 / + i + end", [x]);
});
