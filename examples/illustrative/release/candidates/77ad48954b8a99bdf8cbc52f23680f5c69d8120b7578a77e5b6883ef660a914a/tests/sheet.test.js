import { Sheet } from "./sheet.js";

function make(cells) {
  const s = new Sheet();
  for (const [cell, text] of Object.entries(cells)) s.set(cell, text);
  return s;
}
const is = (text, want, cells = {}) => expect(make({ ...cells, Z99: text }).get("Z99")).toBe(want);

test("integers", () => { is("42", 42); is("-7", -7); });
test("labels", () => { for (const t of ["hi", "1.5", " 3", "3x"]) is(t, t); });
test("clearing", () => {
  const s = make({ A1: "1" });
  s.set("A1", "");
  expect(s.get("A1")).toBeNull();
});
test("empty cells", () => { is("=A1+2", 2); expect(new Sheet().get("A1")).toBeNull(); });
test("precedence", () => { is("=2+3*4", 14); is("=(2+3)*4", 20); });
test("left grouping", () => { is("=10-3-2", 5); is("=12/4/2", 1.5); });
test("powers", () => { is("=2^3^2", 512); is("=2*3^2", 18); });
test("unary minus", () => { is("=-2^2", -4); is("=2^-1", 0.5); is("=--3", 3); });
test("spaces", () => is("= SUM ( A1 : A2 ) * 2 ", 6, { A1: "3" }));
test("label in arithmetic", () => { for (const t of ["=A1", "=1+A1"]) is(t, "#VALUE", { A1: "x" }); });
test("SUM skips labels", () => is("=SUM(A1:A3)", 2, { A1: "x", A2: "2", A3: "#CYCLE" }));
test("corners", () => {
  for (const r of ["A9:B10", "B10:A9", "A10:B9", "B9:A10"])
    is(`=SUM(${r})`, 15, { A9: "1", B9: "2", A10: "4", B10: "8", C9: "16", A11: "32" });
});
test("division by zero", () => { is("=1/0", "#DIV0"); is("=0/A1", "#DIV0"); });
test("syntax", () => {
  for (const t of ["", "1+", "(1", "1 2", "+1", "a1", "A0", "A01", "A100", "1.5", "SUM(A1)", "SUM(A1:A2", "1/0+"])
    is("=" + t, "#SYNTAX");
});
test("errors spread", () => { for (const t of ["=-A1", "=0*A1", "=SUM(A1:A2)"]) is(t, "#DIV0", { A1: "=1/0" }); });
test("leftmost error", () => {
  is("=A1+1/0", "#VALUE", { A1: "x" });
  is("=1/0+A1", "#DIV0", { A1: "x" });
  is("=A1/0", "#VALUE", { A1: "x" });
});
test("row by row", () => is("=SUM(B2:A1)", "#DIV0", { B1: "=1/0", A2: "=" }));
test("cycles", () => { is("=Z99", "#CYCLE"); is("=SUM(Z98:Z99)", "#CYCLE"); });
test("cycle beats other errors", () => is("=1/0+A1", "#CYCLE", { A1: "=B1", B1: "=A1" }));
test("bad formulas have no references", () => is("=A1", "#SYNTAX", { A1: "=Z99+" }));
test("breaking a cycle", () => {
  const s = make({ A1: "=B1+1", B1: "=A1" });
  expect(s.get("A1")).toBe("#CYCLE");
  s.set("B1", "5");
  expect(s.get("A1")).toBe(6);
});
test("long chain", () => {
  const cells = { A1: "1" };
  for (let i = 2; i <= 60; i++) cells["A" + i] = `=A${i - 1}+A${i - 1}`;
  is("=A60", 2 ** 59, cells);
});
