import { basename, dirname, join, relative } from 'node:path';
import { listSome } from '@exgen/protocol';
import { isAt } from './course/reach.ts';
import { isStray } from './formats/loose/signs.ts';
import type { Hit, Place, Searched } from './search.ts';

/** The exercises of a search, and a refusal for all else that looks like one or like a part of one. */
export function accountFor({ hits, faint, rest }: Searched, { folder, path: top }: Place): Hit[] {
  const isWeak = (hit: Hit): boolean =>
    hit.kind === 'loose' && !!hit.signs && !hit.signs.statement && !hit.signs.solution;
  const sure = hits.filter((hit) => !isWeak(hit));
  const homes = new Set(
    sure.flatMap((hit) => (hit.kind === 'unreadable' || hit.path === top ? [] : dirname(hit.path))),
  );
  // A platform's course has tools with tests of their own. Its exercises lie side by side.
  const isFreeForm = sure.length === 0 || sure.some(({ kind }) => kind === 'loose');
  const kept = hits.filter((hit) => !isWeak(hit) || isFreeForm || homes.has(dirname(hit.path)));
  const isTaken = (path: string): boolean =>
    kept.some((hit) => [hit.path, ...hit.claims].some((own) => isAt(own, path)));
  const beside = faint.filter(({ path }) => homes.has(dirname(path)) && path !== top && !isTaken(path));
  const isBeside = (path: string): boolean => beside.some((hit) => isAt(hit.path, path));
  const strays =
    isFreeForm && kept.length > 0 ? rest.filter((path) => isStray(relative(top, path)) && !isBeside(path)) : [];
  const passedOver = [...Map.groupBy(strays, (path) => dirname(path))].map(([home, files]): Hit => {
    const path = files.length === 1 ? (files[0] as string) : home;
    const message = `No exercise has ${listSome(files.map((file) => basename(file)))}, which may be tests or a solution. In exgen.yaml, name the exercise and its parts, or exclude ${path}.`;
    return {
      kind: 'unreadable',
      format: 'unknown',
      folder,
      name: join(relative(top, path), '.'),
      message,
      path,
      claims: [],
    };
  });
  const order = (hit: Hit): string => hit.path.replace(/#[^/]*$/, '').replaceAll('/', '\0');
  return [...kept, ...beside, ...passedOver].sort((a, b) => Number(order(a) > order(b)) - Number(order(a) < order(b)));
}
