import { basename, dirname, join } from 'node:path';
import { ExgenError } from '@exgen/protocol';
import { ancestorsOf, isAbove } from '../../course/reach.ts';
import type { Folder } from '../../folder.ts';
import { inherit } from './inherited.ts';
import { type Layout, readMatches } from './layout.ts';
import { isSetUp, isSource, looksLikeTest } from './names.ts';
import { firstAtEachPath, originOf, type Piece, textIn, without } from './piece.ts';
import { type Placed, placeParts } from './place.ts';
import type { Roles } from './roles.ts';
import { findShared, usualLibraries } from './shared.ts';

/** A test that asks whether the solution is there would take it in the starter's place. */
const FALLS_BACK = /ImportError|ModuleNotFoundError|existsSync|\.exists\(|catch\s*[({][^}]*require\(/;

const START_HERE = '__import__("os").chdir(__import__("os").path.dirname(__file__))';

/** The parts as they lie in the sandbox, with all that they need of the course. */
export async function assemble(folder: Folder, roles: Roles, layout: Layout): Promise<Placed & { shared: Piece[] }> {
  if (layout.isCandidate) return { ...nested(placeParts(roles), folder), shared: [] };
  const inherited = await inherit(folder, roles.language, [
    ...roles.tests,
    ...roles.setUp,
    ...roles.solution,
    ...roles.starter,
    ...roles.support,
  ]);
  const named = await readNamed(folder, layout);
  const setUp = firstAtEachPath([...inherited.setUp, ...roles.setUp, ...named.filter(({ path }) => isSetUp(path))]);
  const replaced = roles.tests.map((piece) => inherited.setUp.find(({ path }) => path === piece.path) ?? piece);
  const { tests, ...own } = placeParts({ ...roles, tests: replaced, setUp });
  const libraries = [
    ...new Set([
      ...named.map(({ entry, real }) => (entry === real ? dirname(real) : entry)),
      ...usualLibraries(folder),
    ]),
  ];
  const given = [...inherited.support, ...named.filter(({ path }) => !isSetUp(path) && !isSource(path))];
  const present = [...tests, ...own.solution, ...own.starter, ...given];
  const isVersion = ({ real }: Piece): boolean =>
    [...roles.solution, ...roles.starter].some((piece) => piece.real === real);
  const ofPrograms = await findShared([...own.solution, ...own.starter], { folder, libraries, present });
  const support = [...given, ...ofPrograms.filter((piece) => !isVersion(piece))];
  const ofTests = await findShared(tests, { folder, libraries, present: [...present, ...support] });
  const mayCompare = !tests.some((piece) => FALLS_BACK.test(textIn(piece)));
  const isCompared = (piece: Piece): boolean =>
    mayCompare && piece.entry === piece.real && roles.solution.some(({ real }) => real === piece.real);
  const loaded = ofTests.filter((piece) => !isVersion(piece) || isCompared(piece));
  // What the course names and nothing is seen to load may be loaded in a way that exgen cannot follow.
  const unloaded = without(named, setUp, support, loaded).filter(({ path }) => !looksLikeTest(path));
  const forTests = [...loaded, ...unloaded];
  const placed = {
    starter: own.starter.length > 0 ? firstAtEachPath([...own.starter, ...support]) : [],
    solution: firstAtEachPath([...own.solution, ...support]),
    tests: firstAtEachPath([...tests, ...forTests]),
  };
  const shared = [...setUp, ...support, ...forTests].filter(({ real }) => isAbove(real));
  return { ...nested(placed, folder), shared };
}

/** The files of `shared`. They go where they lie as seen from the top of the course, or a single source beside the program. */
async function readNamed(folder: Folder, { shared = [] }: Layout): Promise<Piece[]> {
  const pieces: Piece[] = [];
  for (const pattern of [shared].flat()) {
    const found = await readMatches(folder, pattern);
    if (found.length === 0)
      throw new ExgenError('input', `Nothing matches ${pattern}. Correct "shared" in exgen.yaml.`);
    const placeOf = ({ real, entry }: Piece): string =>
      real === entry && (isSetUp(real) || isSource(real)) ? basename(real) : real.replace(/^(\.\.\/)+/, '');
    pieces.push(...found.map((piece) => ({ ...piece, path: placeOf(piece) })));
  }
  return pieces;
}

/** Where a file must lie above the exercise, the sandbox starts that much higher. */
function nested(placed: Placed, folder: Folder): Placed {
  const all = Object.values(placed).flat();
  const depth = Math.max(0, ...all.map(({ path }) => (/^(\.\.\/)*/.exec(path)?.[0].length ?? 0) / 3));
  if (depth === 0) return placed;
  const names = ancestorsOf(folder).map((each) => each.folder.name);
  const home = join(...Array.from({ length: depth }, (_, at) => names[at] ?? 'exercise').toReversed());
  const staysOnTop = ({ path }: Piece): boolean =>
    /^(package(-lock)?\.json|pom\.xml|build\.gradle(\.kts)?)$/.test(path);
  const isInherited = ({ real, path }: Piece): boolean =>
    isAbove(real) && /^(\.babelrc|[\w-]+\.config\.\w+|tsconfig\.json)$/.test(path);
  const move = (pieces: Piece[]): Piece[] =>
    firstAtEachPath(
      pieces.map((piece) =>
        staysOnTop(piece) || isInherited(piece) ? piece : { ...piece, path: join(home, piece.path) },
      ),
    );
  return { starter: move(placed.starter), solution: move(placed.solution), tests: move(startingAtHome(placed.tests)) };
}

/** pytest lets tests import from the folder of a `conftest.py`. This one also makes them start there. */
function startingAtHome(tests: Piece[]): Piece[] {
  if (!tests.some(({ path }) => path.endsWith('.py'))) return tests;
  const none = { real: 'conftest.py', path: 'conftest.py', entry: '.', content: new Uint8Array(), passages: [] };
  const own = tests.find(({ path }) => path === none.path) ?? none;
  const passages = [...(own.passages ?? [{ text: textIn(own), origin: originOf(own) }]), { text: START_HERE }];
  return [...tests.filter((piece) => piece !== own), { ...own, passages }];
}
