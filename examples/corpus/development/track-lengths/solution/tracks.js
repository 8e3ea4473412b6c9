export function parseLength(text) {
  const match = /^(\d+):([0-5]\d)$/.exec(text);
  if (match === null) {
    return null;
  }
  return Number(match[1]) * 60 + Number(match[2]);
}

export function formatLength(seconds) {
  const minutes = Math.floor(seconds / 60);
  const rest = String(seconds % 60).padStart(2, '0');
  return `${minutes}:${rest}`;
}

export function totalLength(lengths) {
  let total = 0;
  for (const length of lengths) {
    total += parseLength(length) ?? 0;
  }
  return formatLength(total);
}
