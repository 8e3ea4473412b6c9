export function parseLength(text) {
  throw new Error('Implement parseLength');
}

export function formatLength(seconds) {
  throw new Error('Implement formatLength');
}

export function totalLength(lengths) {
  throw new Error('Implement totalLength');
}
