import { basename } from 'node:path';
import { decodeText } from '@exgen/files';
import { findCached } from '../core/machine/cache.ts';
import { MachineFault } from '../core/machine/machine-fault.ts';
import type { Testable } from '../core/suite/framework.ts';
import { packageName } from './installed.ts';
import type { Python } from './interpreter.ts';
import { installWheels } from './wheels.ts';

// Module names, with the name to install where it differs.
const WELL_KNOWN = new Map(
  `aiohttp attr:attrs attrs bs4:beautifulsoup4 click cryptography cv2:opencv-python dateutil:python-dateutil django
  faker fastapi flask freezegun httpx hypothesis jax jinja2 jsonschema keras lxml matplotlib mock more_itertools
  networkx nltk numba numpy openpyxl pandas parameterized PIL:pillow plotly polars psutil pydantic pygame
  pytest_asyncio:pytest-asyncio pytest_mock:pytest-mock pytz regex requests responses rich scipy seaborn six
  skimage:scikit-image sklearn:scikit-learn sortedcontainers sqlalchemy statsmodels sympy tabulate tensorflow
  timeout_decorator toml torch tqdm typing_extensions yaml:pyyaml`
    .split(/\s+/)
    .map((entry) => [entry.split(':')[0], entry.split(':').at(-1)]),
);

/** nose itself does not load in Python 3.12. */
const ON_PLATFORMS = new Map([
  ['nose', 'pynose'],
  ['IPython', 'ipython'],
  ['gradescope_utils', 'gradescope-utils'],
]);

/** exgen chooses pytest's version. subprocess32 has no wheel, and in Python 3 is only another name for subprocess. */
const NOT_INSTALLED = ['pytest', 'subprocess32'];

/** The pytest plug-ins that only set tests up, by how the lack of each shows. They are loaded where they are installed. */
const PLUG_INS: [symptom: RegExp, module: string][] = [
  [/'(\w+_)?mocker'/, 'pytest_mock'],
  [/async def functions? (are not natively supported|and no async plugin)/, 'pytest_asyncio'],
];

/** Tells a real package that is not installed, which is this machine's lack, from an import that is simply wrong. */
export function absentPackage(
  message: string,
  exercise: Testable,
  installError: string | undefined,
): string | undefined {
  const module =
    /No module named '(\w+)'/.exec(message)?.[1] ?? PLUG_INS.find(([symptom]) => symptom.test(message))?.[1];
  if (!module) return undefined;
  const isOwn = [...exercise.solution.keys(), ...exercise.tests.keys()].some((path) =>
    path.split(/[/.]/).includes(module),
  );
  const isDeclared = readRequirements(exercise).some((line) => packageName(line) === module.toLowerCase());
  const name = WELL_KNOWN.get(module) ?? ON_PLATFORMS.get(module) ?? (isDeclared ? module : undefined);
  if (!name || isOwn) return undefined;
  const cure = installError ?? 'Declare it in tests/requirements.txt, and exgen will install it.';
  return `The exercise needs the Python package ${name}, which is not available. ${cure} An interpreter that has it can be named with --python.`;
}

/** The top-level modules that a source imports. */
export function importedModules(source: string): string[] {
  const imports = [...source.matchAll(/^[ \t]*(?:from[ \t]+(\w+)[\w.]*[ \t]+import\b|import[ \t]+([^#;\n]+))/gm)];
  const names = imports.flatMap(
    ([, from, list = '']) => from ?? list.split(',').map((each) => /\w*/.exec(each.trim())?.[0] ?? ''),
  );
  return [...new Set(names)].filter(Boolean).sort();
}

/** The well-known packages that a source imports, for a platform on which they are simply there. */
export function packagesImportedBy(source: string): string[] {
  return importedModules(source).flatMap((module) => WELL_KNOWN.get(module) ?? ON_PLATFORMS.get(module) ?? []);
}

/** The last that runs on every Python which exgen supports. */
const PYTEST_VERSION = '8.4.2';

// A name, extras, versions and a marker. Options, paths and URLs would let a candidate steer pip, so they are left out.
const REQUIREMENT =
  /^[A-Za-z0-9][\w.-]*\s*(\[[\w,\s.-]*\])?\s*([<>=!~]=?=?\s*[\w.*+!-]+\s*,?\s*)*(;[\w\s.'"<>=!~()-]*)?$/;
const ARCHIVE = /\.(whl|zip|tar|tgz|gz|bz2|xz)\b/i;

/** The lines of the exercise's `requirements.txt` files. */
export function readRequirements({ solution, tests }: Testable): string[] {
  const lines = [...solution, ...tests]
    .filter(([path]) => /^requirements[\w-]*\.txt$/.test(basename(path)))
    .flatMap(([, bytes]) => decodeText(bytes)?.split('\n') ?? [])
    .map((line) => line.replace(/(^|\s)#.*/, '').trim());
  return [...new Set(lines)]
    .filter(
      (line) =>
        line.length < 200 &&
        REQUIREMENT.test(line) &&
        !ARCHIVE.test(line) &&
        !NOT_INSTALLED.includes(packageName(line)),
    )
    .sort();
}

export async function installPytest(python: Python): Promise<void> {
  if (!python.pytest) await installWheels(python, [`pytest==${PYTEST_VERSION}`]);
}

/** The interpreter's own pytest, or else the one in the cache. */
export function findPytest(python: Python): { version: string; path: string[] } {
  if (python.pytest) return { version: python.pytest, path: [] };
  const folder = findCached('python', [python.platform, [`pytest==${PYTEST_VERSION}`]]);
  if (folder) return { version: PYTEST_VERSION, path: [folder] };
  throw new MachineFault(
    `${python.executable} does not have pytest 7 or later. Install it with "exgen doctor --install", or name an interpreter that has it with --python.`,
  );
}
