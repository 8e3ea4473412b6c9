export function tinsNeeded(walls, coverage) {
  throw new Error("not implemented");
}
