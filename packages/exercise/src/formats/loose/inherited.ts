import { basename, join } from 'node:path';
import { encodeText, isMapping, parseJson, toJson, valueAt } from '@exgen/files';
import { type Ancestor, ancestorsOf } from '../../course/reach.ts';
import type { Folder } from '../../folder.ts';
import { inheritJavaBuild } from './java-parents.ts';
import { isSource } from './names.ts';
import { type Inherited, originOf, type Piece, textIn } from './piece.ts';
import { pythonModules, quotedWords } from './references.ts';

const PYTEST_SETTINGS = /^(pytest\.(ini|toml)|pyproject\.toml|tox\.ini|setup\.cfg)$/;
const NODE_SETTINGS = /^(package-lock\.json|\.babelrc|(babel|jest|vitest|vite)\.config\.\w+|tsconfig\.json)$/;
/** Where a package's name does not contain that of its module. */
const DISTRIBUTIONS: Record<string, string> = {
  sklearn: 'scikit-learn',
  skimage: 'scikit-image',
  bs4: 'beautifulsoup',
  cv2: 'opencv',
};
/** Packages that run tests, although no source imports them. */
const TEST_TOOL = /jest|vitest|babel|^@swc\/|^(ts-node|tsx|typescript|jsdom|happy-dom|vite|mocha|jasmine)$/;

/** What the exercise's own test runner would take from the folders above it. `own` is all that it has. */
export async function inherit(folder: Folder, language: string, own: readonly Piece[]): Promise<Inherited> {
  if (language === 'java') return inheritJavaBuild(folder, own);
  // An exercise that is one file has taken nothing else of its folder.
  const above = ancestorsOf(folder);
  const isScript = language === 'javascript' || language === 'typescript';
  return { setUp: language === 'python' ? forPytest(above, own) : isScript ? forNode(above, own) : [], support: [] };
}

/** The nearest settings and requirements, and every `conftest.py` up to the settings' folder. */
function forPytest(above: readonly Ancestor[], own: readonly Piece[]): Piece[] {
  const isSettings = (piece: Piece): boolean =>
    PYTEST_SETTINGS.test(piece.path) &&
    (piece.path.startsWith('pytest.') || /^\[(tool[.:])?pytest/m.test(textIn(piece)));
  const levels = above.map((each) => filesOf(each, /^(conftest\.py|requirements[\w-]*\.txt)$|\.(ini|toml|cfg)$/));
  const top = own.some(isSettings) ? 0 : levels.findIndex((files) => files.some(isSettings));
  const ownConftest = own.find(({ path }) => path === 'conftest.py');
  const shared = levels
    .slice(0, top < 0 ? undefined : top + 1)
    .flatMap((files) =>
      files.filter(({ path, real }) => path === 'conftest.py' && !own.some((each) => each.real === real)),
    );
  // The outermost comes first, so that an inner fixture replaces it.
  const conftests = [...shared.toReversed(), ...(ownConftest ? [ownConftest] : [])];
  const passages = conftests.map((piece, at) => ({
    text: at === 0 ? textIn(piece) : textIn(piece).replace(/^from __future__ .*/gm, ''),
    origin: originOf(piece),
  }));
  const isRequirements = ({ path }: Piece): boolean => /^requirements.*\.txt$/.test(basename(path));
  return [
    ...shared.slice(-1).map((piece) => ({ ...piece, passages })),
    ...(own.some(isSettings) ? [] : (levels[top]?.filter(isSettings) ?? [])),
    ...(own.some(isRequirements)
      ? []
      : (levels.find((files) => files.some(isRequirements))?.filter(isRequirements) ?? []).map((piece) =>
          onlyImported(piece, [...own, ...shared]),
        )),
  ];
}

/** A course's list also has what its lectures need, which can take minutes to fetch. */
function onlyImported(requirements: Piece, own: readonly Piece[]): Piece {
  const modules = own
    .flatMap(pythonModules)
    .map((path) => path.split('/')[0]?.toLowerCase().replaceAll('_', '-') ?? '');
  const names = [...modules.map((name) => DISTRIBUTIONS[name] ?? name), 'pytest'].filter((name) => name.length > 2);
  const lines = textIn(requirements).split('\n');
  const kept = lines.filter((line) =>
    names.some((name) => line.toLowerCase().replaceAll('_', '-').replace(/#.*/, '').includes(name)),
  );
  return { ...requirements, content: encodeText(kept.join('\n')) };
}

/** The nearest `package.json` with its settings. Of a whole course's packages, only those that this exercise may need. */
function forNode(above: readonly Ancestor[], own: readonly Piece[]): Piece[] {
  const home = above.find(({ folder }) => folder.files.includes('package.json'));
  if (!home || own.some(({ path }) => basename(path) === 'package.json')) return [];
  const [manifest] = filesOf(home, /^package\.json$/) as [Piece];
  const settings = filesOf(home, NODE_SETTINGS).filter(({ path }) => !own.some((each) => each.path === path));
  const fields = parseJson(textIn(manifest));
  if (!isMapping(fields)) return [];
  const words = [...own, ...settings].filter(({ path }) => isSource(path)).flatMap(quotedWords);
  const isNeeded = (name: string): boolean =>
    TEST_TOOL.test(name) || words.some((word) => `${word}/`.startsWith(`${name}/`));
  const needed = (kind: string): object =>
    Object.fromEntries(Object.entries(valueAt(fields, [kind]) ?? {}).filter(([name]) => isNeeded(name)));
  const { workspaces, ...kept } = fields;
  const content = encodeText(
    toJson({ ...kept, dependencies: needed('dependencies'), devDependencies: needed('devDependencies') }),
  );
  return [{ ...manifest, content }, ...settings];
}

function filesOf({ folder, up }: Ancestor, names: RegExp): Piece[] {
  return folder.files
    .filter((name) => names.test(name))
    .map((path) => ({ real: join(up, path), path, entry: join(up, path), content: folder.file(path) as Uint8Array }));
}
