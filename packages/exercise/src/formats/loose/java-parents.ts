import { dirname, join } from 'node:path';
import { valueAt } from '@exgen/files';
import XMLBuilder from 'fast-xml-builder';
import { XMLParser } from 'fast-xml-parser';
import { ancestorsOf, filesAt } from '../../course/reach.ts';
import type { Folder } from '../../folder.ts';
import { type Inherited, mentionedBy, type Piece, textIn, toPieces } from './piece.ts';

const MOST_PARENTS = 8;
const GRADLE = /^build\.gradle(\.kts)?$/;

const parser = new XMLParser({ parseTagValue: false, processEntities: false, removeNSPrefix: true });

interface Pom {
  piece: Piece;
  project: Record<string, unknown>;
}

/** One build file with all that the exercise's parents in the course declare, and the code of the modules that it depends on. */
export async function inheritJavaBuild(folder: Folder, own: readonly Piece[]): Promise<Inherited> {
  const builds: Piece[] = [];
  for (const { folder: above, up } of ancestorsOf(folder))
    for (const name of above.files.filter((each) => each === 'pom.xml' || GRADLE.test(each)))
      builds.push(...(await fileAt(folder, join(up, name))));
  const ownBuild = own.find(({ path }) => path === 'pom.xml' || GRADLE.test(path));
  // Without one of its own, the exercise is a package of the project around it.
  const nearest = ownBuild ?? builds.find((piece) => /junit/i.test(textIn(piece)));
  if (!nearest) return { setUp: [], support: [] };
  const gradles = builds.filter(({ path, real }) => GRADLE.test(path) && real !== nearest.real);
  const { setUp, modules } =
    nearest.path === 'pom.xml' ? await joinPoms(folder, nearest) : joinGradles(nearest, gradles);
  const code: Piece[] = [];
  for (const module of modules) code.push(...toPieces(await filesAt(folder, join(module, 'src/main')), module));
  const sources = code.filter(({ path }) => path.endsWith('.java'));
  return { setUp, support: [...mentionedBy(own, sources), ...code.filter((piece) => !sources.includes(piece))] };
}

async function joinPoms(folder: Folder, piece: Piece): Promise<{ setUp: Piece[]; modules: string[] }> {
  const chain = await withParents(folder, toPom(piece));
  const top = chain.at(-1) as Pom;
  const known = await modulesOf(folder, top, MOST_PARENTS);
  const [dependencies, modules] = [new Map<unknown, unknown>(), new Set<Pom>()];
  const declare = async (poms: Pom[], isOwn: boolean): Promise<void> => {
    for (const dependency of poms.flatMap(({ project }) => listAt(project, 'dependencies', 'dependency'))) {
      const name = valueAt(dependency, ['artifactId']);
      const module = known.find(({ project }) => project.artifactId === name);
      if (module && !modules.has(module))
        await declare(await withParents(folder, [...modules.add(module)].at(-1) as Pom), false);
      else if (!module && !dependencies.has(name) && (isOwn || valueAt(dependency, ['scope']) !== 'test'))
        dependencies.set(name, dependency);
    }
  };
  await declare(chain, true);
  if (chain.length === 1 && modules.size === 0) return { setUp: [piece], modules: [] };
  const outermostFirst = [...modules, ...chain.toReversed()].map(({ project }) => project);
  const project = {
    ...Object.assign(
      {},
      ...outermostFirst.map(({ groupId, version }) => ({
        ...(groupId ? { groupId } : {}),
        ...(version ? { version } : {}),
      })),
    ),
    artifactId: chain[0]?.project.artifactId,
    parent: top.project.parent,
    properties: Object.assign({}, ...outermostFirst.map(({ properties }) => properties || {})),
    dependencyManagement: {
      dependencies: {
        dependency: chain.flatMap(({ project }) =>
          listAt(project, 'dependencyManagement', 'dependencies', 'dependency'),
        ),
      },
    },
    dependencies: { dependency: [...dependencies.values()] },
  };
  const text = new XMLBuilder({ format: true, processEntities: false }).build({ project });
  const joined = { ...piece, passages: [{ text, origin: piece.real, line: null }] };
  return { setUp: [joined], modules: [...modules].map((module) => dirname(module.piece.real)) };
}

/** As Maven finds them: at `relativePath`, if the pom there has the name. A parent that is not here is a library's. */
async function withParents(folder: Folder, pom: Pom, depth = MOST_PARENTS): Promise<Pom[]> {
  const name = valueAt(pom.project, ['parent', 'artifactId']);
  const way = `${valueAt(pom.project, ['parent', 'relativePath']) || '..'}`.replace(/pom\.xml$/, '');
  // A starter or a solution is often one folder below the place that its pom was written for.
  const places = [way, join(way, '..')].map((each) => join(dirname(pom.piece.real), each, 'pom.xml'));
  const poms =
    name && depth > 0 ? (await Promise.all(places.map((path) => fileAt(folder, path)))).flat().map(toPom) : [];
  const parent = poms.find(({ project }) => project.artifactId === name);
  return [pom, ...(parent ? await withParents(folder, parent, depth - 1) : [])];
}

async function modulesOf(folder: Folder, { piece, project }: Pom, depth: number): Promise<Pom[]> {
  const found: Pom[] = [];
  for (const name of depth > 0 ? listAt(project, 'modules', 'module') : [])
    for (const pom of (await fileAt(folder, join(dirname(piece.real), `${name}`, 'pom.xml'))).map(toPom))
      found.push(pom, ...(await modulesOf(folder, pom, depth - 1)));
  return found;
}

/** A root script declares for its subprojects. `project(':a:b')` is the folder `a/b` beside it. */
function joinGradles(own: Piece, above: readonly Piece[]): { setUp: Piece[]; modules: string[] } {
  const dependency = /\b\w+[ (]+project\(\s*(?:path\s*[:=]\s*)?['"]:?([\w:.-]+)['"]\s*\)\)?(?![ \t]*\{)/g;
  const scripts = [...above.filter((piece) => /\b(sub|all)projects\b/.test(textIn(piece))).toReversed(), own];
  const top = dirname(above.at(-1)?.real ?? join(own.real, '..', '..', 'x'));
  const modules = scripts.flatMap((piece) =>
    [...textIn(piece).matchAll(dependency)].map(([, name = '']) => join(top, ...name.split(':'))),
  );
  const passages = scripts.map((piece) => ({ text: textIn(piece).replace(dependency, ''), origin: piece.real }));
  return { setUp: [scripts.length > 1 || modules.length > 0 ? { ...own, passages } : own], modules };
}

function toPom(piece: Piece): Pom {
  try {
    return { piece, project: { ...parser.parse(textIn(piece)).project } };
  } catch {
    // The toolchain reports a pom that is no XML.
    return { piece, project: {} };
  }
}

async function fileAt(folder: Folder, path: string): Promise<Piece[]> {
  return toPieces(await filesAt(folder, path), path);
}

function listAt(element: unknown, ...path: string[]): unknown[] {
  return [valueAt(element, path) || []].flat();
}
