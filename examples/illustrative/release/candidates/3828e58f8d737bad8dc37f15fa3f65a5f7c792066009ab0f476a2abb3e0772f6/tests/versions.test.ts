import { best, compare, satisfies } from "./versions";

function older(a: string, b: string) {
  expect([compare(a, b), compare(b, a), compare(a, a)]).toEqual([-1, 1, 0]);
}
function range(r: string, yes: string[], no: string[]) {
  expect([...yes, ...no].filter((v) => satisfies(v, r))).toEqual(yes);
}
function invalid(...versions: string[]) {
  for (const v of versions) {
    expect(() => compare("9.0.0", v)).toThrow(SyntaxError);
    expect(() => satisfies(v, ">0.0.0")).toThrow(SyntaxError);
    expect(() => best(["9.0.0", v], ">0.0.0")).toThrow(SyntaxError);
  }
}
const L = "1.2.2", M = "1.2.3", H = "1.2.4";

test("numbers", () => { older("1.9.9", "1.10.0"); older("1.9.9", "2.0.0"); older(L, M); });
test("pre-release before release", () => older("1.0.0-rc", "1.0.0"));
test("numeric parts", () => older("1.0.0-rc.2", "1.0.0-rc.10"));
test("character codes", () => older("1.0.0-Z", "1.0.0-a"));
test("number first", () => older("1.0.0-99", "1.0.0-0a"));
test("shorter first", () => older("1.0.0-a", "1.0.0-a.0"));
test("leading zeros", () => invalid("01.0.0", "1.0.0-01"));
test("empty parts", () => invalid("1..0", "1.0.0-", "1.0.0-a..b"));
test("number of parts", () => invalid("1.0", "1.0.0.0", ""));
test("characters", () => invalid("1.x.0", "1.0.0-a-b", "1.0.0-a_b", "1.0.0-é"));
test("=", () => range("=1.2.3", [M], [L, H]));
test("< and <=", () => { range("<1.2.3", [L], [M, H]); range("<=1.2.3", [L, M], [H]); });
test("> and >=", () => { range(">1.2.3", [H], [L, M]); range(">=1.2.3", [M, H], [L]); });
test("tilde", () => range("~1.2.3", [M, H], [L, "1.3.0", "2.2.3"]));
test("caret major", () => range("^1.2.3", [M, "1.9.0"], [L, "2.0.0"]));
test("caret minor", () => range("^0.2.3", ["0.2.9"], ["0.3.0", M]));
test("caret patch", () => range("^0.0.3", ["0.0.3"], ["0.0.4"]));
test("caret zero", () => range("^0.0.0", ["0.0.0"], ["0.0.1"]));
test("all conditions", () => range(" >1.2.2  <1.2.4 ", [M], [L, H]));
test("alternatives", () => range("=1.2.2||=1.2.4", [L, H], [M]));
test("named pre-release", () => range(">=1.2.3-b <2.0.0", ["1.2.3-c", H], ["1.2.3-a", "1.2.4-c"]));
test("same alternative", () => range("<1.2.3 || =1.2.3-a", ["1.2.3-a"], ["1.2.3-b"]));
test("invalid ranges", () => {
  for (const r of ["", M, "= 1.2.3", "=1.2.3 ||", "=1.2.3 || ^1.2"]) {
    expect(() => satisfies(M, r)).toThrow(SyntaxError);
    expect(() => best([], r)).toThrow(SyntaxError);
  }
});
test("best", () => expect(best([L, "1.10.0", "2.0.0", H], "^1.0.0")).toBe("1.10.0"));
test("no best", () => expect(best([L], ">2.0.0")).toBeNull());
