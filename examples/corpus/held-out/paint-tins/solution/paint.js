export function tinsNeeded(walls, coverage) {
  if (coverage <= 0) throw new RangeError("coverage must be positive");
  const needs = new Map();
  for (const wall of walls) {
    const need = wall.area * (wall.coats ?? 2);
    needs.set(wall.colour, (needs.get(wall.colour) ?? 0) + need);
  }
  const tins = new Map();
  for (const [colour, need] of needs) {
    if (need > 0) tins.set(colour, Math.ceil(need / coverage));
  }
  return tins;
}
