export function isLeapYear(_year) {
  throw new Error('Not implemented');
}
