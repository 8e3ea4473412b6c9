import { ExgenError, suggest } from '@exgen/protocol';
import { apps } from './apps/index.ts';
import { bigCodeBench } from './bigcodebench/index.ts';
import { codeContests } from './codecontests/index.ts';
import { evalProtocol } from './eval-protocol/index.ts';
import { exgen } from './exgen/index.ts';
import type { DatasetFormat, Fields } from './format.ts';
import { humanEval } from './humaneval/index.ts';
import { humanEvalPlus } from './humaneval-plus/index.ts';
import { liveCodeBench } from './livecodebench/index.ts';
import { mbpp } from './mbpp/index.ts';
import { mbppPlus } from './mbpp-plus/index.ts';
import { mixed } from './mixed/index.ts';
import { taco } from './taco/index.ts';

/** In the order in which they are tried: one that extends another goes before it. */
export const FORMATS: readonly DatasetFormat[] = [
  liveCodeBench,
  codeContests,
  bigCodeBench,
  mbppPlus,
  humanEvalPlus,
  humanEval,
  mbpp,
  exgen,
  evalProtocol,
  taco,
  apps,
];

export function findFormat(id: string): DatasetFormat {
  const known = [...FORMATS, mixed];
  const format = known.find((each) => each.id === id);
  if (format) return format;
  const ids = known.map((each) => each.id);
  throw new ExgenError('input', `There is no dataset format "${id}". ${suggest(id, ids)}`);
}

/** A row that was a case before says which it has. */
export function detectFormat(row: Fields): DatasetFormat | undefined {
  return typeof row.exgen_format === 'string'
    ? findFormat(row.exgen_format)
    : FORMATS.find(({ detect }) => detect(row));
}
