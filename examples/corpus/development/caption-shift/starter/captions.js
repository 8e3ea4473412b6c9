export function shiftCaptions(captions, offset) {
  throw new Error("not implemented");
}
