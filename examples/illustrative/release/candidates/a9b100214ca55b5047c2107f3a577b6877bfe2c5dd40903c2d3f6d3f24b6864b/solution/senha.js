export function regrasVioladas(senha) {
  let maiuscula = false;
  let digito = false;
  let espaco = false;
  for (const c of senha) {
    if (c >= "A" && c <= "Z") maiuscula = true;
    if (c >= "0" && c <= "9") digito = true;
    if (c === " ") espaco = true;
  }
  const regras = [];
  if (senha.length < 8) regras.push("tamanho");
  if (!maiuscula) regras.push("maiuscula");
  if (!digito) regras.push("digito");
  if (espaco) regras.push("espaco");
  return regras;
}
