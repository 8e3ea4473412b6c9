export function run(source) {
  // TODO
  return [];
}
