import type { Testable } from '../core/suite/framework.ts';
import { packageName, readRequirements } from './wheels.ts';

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
  const name = WELL_KNOWN.get(module) ?? (isDeclared ? module : undefined);
  if (!name || isOwn) return undefined;
  const cure = installError ?? 'Declare it in tests/requirements.txt, and exgen will install it.';
  return `The exercise needs the Python package ${name}, which is not available. ${cure} An interpreter that has it can be named with --python.`;
}
