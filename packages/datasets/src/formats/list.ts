import { ExgenError, suggest } from '@exgen/protocol';
import { apps } from './apps.ts';
import { evalProtocol } from './eval-protocol.ts';
import { exgen } from './exgen.ts';
import type { DatasetFormat, Fields } from './format.ts';
import { humanEval } from './humaneval.ts';
import { mbpp } from './mbpp.ts';
import { mixed } from './mixed.ts';

/** In the order in which they are tried. A new format goes first. */
const FORMATS: readonly DatasetFormat[] = [exgen, evalProtocol, apps, humanEval, mbpp, mixed];

export const EXACT_FIELDS = FORMATS.flatMap(({ exactFields = [] }) => exactFields);

export function findFormat(id: string): DatasetFormat {
  const format = FORMATS.find((each) => each.id === id);
  if (format) return format;
  const known = FORMATS.map((each) => each.id);
  throw new ExgenError('input', `There is no dataset format "${id}". ${suggest(id, known)}`);
}

/** The format of a file: the one that the user named, or else the first that fits every row. */
export function chooseFormat(named: string | undefined, rows: readonly Fields[]): DatasetFormat {
  return named ? findFormat(named) : (FORMATS.find(({ detect }) => rows.every(detect)) ?? mixed);
}
