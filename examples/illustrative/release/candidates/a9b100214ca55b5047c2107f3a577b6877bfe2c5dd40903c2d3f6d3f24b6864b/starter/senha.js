export function regrasVioladas(senha) {
  // Escreva seu código aqui.
  return [];
}
