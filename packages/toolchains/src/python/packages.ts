import { basename } from 'node:path';
import { textOf } from '../test-files.ts';
import type { Testable } from '../toolchain.ts';

// Module names, with the name to install where it differs.
const WELL_KNOWN = new Map(
  `aiohttp attr:attrs attrs bs4:beautifulsoup4 click cryptography cv2:opencv-python dateutil:python-dateutil django
  faker fastapi flask freezegun httpx hypothesis jax jinja2 jsonschema keras lxml matplotlib mock more_itertools
  networkx nltk numba numpy openpyxl pandas parameterized PIL:pillow plotly polars psutil pydantic pygame
  pytest_asyncio pytest_mock pytz regex requests responses rich scipy seaborn six skimage:scikit-image
  sklearn:scikit-learn sortedcontainers sqlalchemy statsmodels sympy tabulate tensorflow timeout_decorator toml torch
  tqdm typing_extensions yaml:pyyaml`
    .split(/\s+/)
    .map((entry) => [entry.split(':')[0], entry.split(':').at(-1)]),
);

/** Tells a real package that is not installed, which is this machine's lack, from an import that is simply wrong. */
export function absentPackage(message: string, { solution, tests }: Testable): string | undefined {
  const module = /No module named '(\w+)'/.exec(message)?.[1];
  if (!module) return undefined;
  const required = [solution, tests]
    .flatMap((tree) =>
      [...tree.keys()].filter((path) => basename(path) === 'requirements.txt').map((path) => textOf(tree, path)),
    )
    .flatMap((text) => text.toLowerCase().replaceAll('-', '_').match(/^\w+/gm) ?? []);
  const isOwn = [...solution.keys(), ...tests.keys()].some((path) => path.split(/[/.]/).includes(module));
  const name = WELL_KNOWN.get(module) ?? (required.includes(module.toLowerCase()) ? module : undefined);
  if (!name || isOwn) return undefined;
  return `The exercise needs the Python package ${name}, which is not installed. Install it beside pytest, or set EXGEN_PYTHON to an interpreter that has both.`;
}
