import { join } from 'node:path';
import { type Ancestor, ancestorsOf, tryToEnter } from '../../course/reach.ts';
import type { Folder } from '../../folder.ts';
import { isSource, looksLikeTest, type PartName, readName, statementRank, stemOf } from './names.ts';

/** A part that lies outside the exercise's folder. */
export interface Counterpart {
  part: PartName;
  /** From the exercise's folder. */
  path: string;
}

/**
 * The parts that a course keeps elsewhere under the exercise's name: `solutions/lab1/`, `tests/test_lab1.py`,
 * `lab1-solution/`. With `file`, the exercise is that file of the folder.
 */
export async function findCounterparts(folder: Folder, file?: string): Promise<Counterpart[]> {
  const found: Counterpart[] = [];
  for (const ancestor of ancestorsOf(folder)) {
    const down = [...ancestor.down, ...(file ? [stemOf(file)] : [])];
    const [first] = down;
    if (first === undefined) continue;
    if (down.length === 1) found.push(...siblings(ancestor, first, file));
    for (const { holder, path, part } of await partFolders(ancestor.folder, first))
      for (const start of down.keys()) {
        const inner = await namesakes(holder, down.slice(start), part);
        found.push(...inner.map((each) => ({ part: each.part, path: join(ancestor.up, path, each.path) })));
        if (inner.length > 0) break;
      }
  }
  return found;
}

function siblings({ folder, up }: Ancestor, name: string, file: string | undefined): Counterpart[] {
  const own = readName(name);
  if (own.key === '') return [];
  const folders = folder.folders.flatMap((other) => {
    const { part = own.part === 'solution' ? 'starter' : undefined, key } = readName(other);
    return part && part !== own.part && other !== name && key === own.key ? { part, path: other } : [];
  });
  const files = folder.files.flatMap((other) => {
    const part = other !== file && readName(stemOf(other)).key === own.key && partOfFile(other, undefined);
    return part ? { part, path: other } : [];
  });
  return [...folders, ...files].map(({ part, path }) => ({ part, path: join(up, path) }));
}

/** The folders of `folder` that hold one part of many exercises, other than `own`. One may lie in another. */
async function partFolders(
  folder: Folder,
  own: string,
  depth = 2,
): Promise<{ holder: Folder; path: string; part: PartName }[]> {
  const found = [];
  for (const name of depth > 0 ? folder.folders : []) {
    const { part, key } = readName(name);
    const holder = part && name !== own && ['', readName(own).key].includes(key) && (await tryToEnter(folder, name));
    if (!holder) continue;
    const inner = await partFolders(holder, '', depth - 1);
    // tests/public and tests/private are tests.
    const partOf = (each: { path: string; part: PartName }): PartName =>
      part === 'tests' && !readName(each.path).isSure ? part : each.part;
    found.push(
      { holder, path: name, part },
      ...inner.map((each) => ({ ...each, path: join(name, each.path), part: partOf(each) })),
    );
  }
  return found;
}

async function namesakes(holder: Folder, [name = '', ...rest]: string[], part: PartName): Promise<Counterpart[]> {
  if (rest.length > 0) {
    const inner = holder.folders.includes(name) && (await tryToEnter(holder, name));
    const found = inner ? await namesakes(inner, rest, part) : [];
    return found.map((each) => ({ ...each, path: join(name, each.path) }));
  }
  const { key } = readName(name);
  // A module cannot start with a digit, so the tests of 01-fence are test_fence.py.
  const fits = (other: string): boolean =>
    key !== '' && [key, key.replace(/^\d+(?=\D)/, '')].includes(readName(other).key);
  const folders = holder.folders.includes(name) ? [name] : holder.folders.filter(fits);
  return [
    ...folders.map((path) => ({ part, path })),
    ...holder.files.flatMap((path) => {
      const own = fits(stemOf(path)) && partOfFile(path, part);
      return own ? { part: own, path } : [];
    }),
  ];
}

/** `around` is the part of the folder that it lies in. */
function partOfFile(name: string, around: PartName | undefined): PartName | undefined {
  const { part = around, key } = readName(stemOf(name));
  if (looksLikeTest(name)) return 'tests';
  if (isSource(name)) return part === 'statement' ? undefined : part;
  return around !== 'solution' && statementRank(name, key) !== undefined ? 'statement' : undefined;
}
