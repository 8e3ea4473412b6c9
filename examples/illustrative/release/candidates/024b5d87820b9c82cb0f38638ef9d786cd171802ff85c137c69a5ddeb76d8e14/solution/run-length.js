export function encode(text) {
  let encoded = '';
  let start = 0;
  while (start < text.length) {
    let end = start;
    while (text[end] === text[start]) end += 1;
    if (end - start > 1) encoded += end - start;
    encoded += text[start];
    start = end;
  }
  return encoded;
}
