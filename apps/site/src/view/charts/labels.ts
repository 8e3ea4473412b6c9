/** How near two labels may come: in percent of a phone's width, and in pixels. */
const NEAR = { x: 5.5, y: 13 };

/** Puts each label on the first side of its dot where it covers no other dot or label. */
export function placeLabels<Point>(
  points: Point[],
  locate: (point: Point) => [number, number],
): { point: Point; dx: number; dy: number }[] {
  const sides = [
    [1, 0],
    [-1, 0],
    [1, -1],
    [-1, -1],
    [1, 1],
    [-1, 1],
    [0, -1],
    [0, 1],
  ] as const;
  const taken = points.map(locate);
  return points.map((point) => {
    const [x, y] = locate(point);
    const spot = ([right, down]: readonly [number, number]): [number, number] => [
      x + right * NEAR.x,
      y + down * NEAR.y,
    ];
    const isFree = ([a, b]: [number, number]): boolean =>
      taken.every(([c, d]) => Math.abs(a - c) > NEAR.x * 0.8 || Math.abs(b - d) > NEAR.y * 0.8);
    const side = sides.find((each) => isFree(spot(each))) ?? sides[0];
    taken.push(spot(side));
    return { point, dx: side[0] * 13, dy: side[1] * NEAR.y };
  });
}
