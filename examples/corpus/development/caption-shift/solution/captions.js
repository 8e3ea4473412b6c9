export function shiftCaptions(captions, offset) {
  if (!Number.isInteger(offset)) {
    throw new TypeError("offset must be an integer");
  }
  return captions
    .map(({ start, end, text }) => ({
      start: Math.max(0, start + offset),
      end: end + offset,
      text,
    }))
    .filter((caption) => caption.end > 0);
}
