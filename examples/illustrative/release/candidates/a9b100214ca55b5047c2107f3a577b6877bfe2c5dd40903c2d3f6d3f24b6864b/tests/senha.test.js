import { regrasVioladas } from "./senha.js";

test("senhas fortes", () => {
  for (const s of ["Abacaxi7", "0bacaxiZ", "abacaxi9Mel"]) expect(regrasVioladas(s)).toEqual([]);
});
test("tamanho", () => {
  expect(regrasVioladas("Banana7")).toEqual(["tamanho"]);
});
test("maiúscula", () => {
  expect(regrasVioladas("Ébano@[12")).toEqual(["maiuscula"]);
});
test("dígito", () => {
  expect(regrasVioladas("Abacaxi/:")).toEqual(["digito"]);
});
test("espaço", () => {
  for (const s of [" Banana7", "Banana7 ", "A b c 123"]) expect(regrasVioladas(s)).toEqual(["espaco"]);
});
test("várias regras, em ordem", () => {
  expect(regrasVioladas("a b")).toEqual(["tamanho", "maiuscula", "digito", "espaco"]);
  expect(regrasVioladas("")).toEqual(["tamanho", "maiuscula", "digito"]);
});
