import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { exerciseAt } from '@exgen/exercise';
import { encodeText, readText, type Tree, textOf } from '@exgen/files';
import { ExgenError, messageOf } from '@exgen/protocol';
import { applyPatch, parsePatch } from 'diff';
import { z } from 'zod';
import type { Issue } from './score.ts';

const CATEGORIES = {
  IDENTIFIER_NAMING_INCONSISTENCY: 'name',
  METHOD_RETURN_TYPE_MISMATCH: 'return-type',
  ATTRIBUTE_TYPE_MISMATCH: 'attribute-type',
  METHOD_PARAMETER_MISMATCH: 'method-parameters',
  CONSTRUCTOR_PARAMETER_MISMATCH: 'constructor-parameters',
  VISIBILITY_MISMATCH: 'visibility',
};
const PARTS = { PROBLEM_STATEMENT: 'statement.md', TEMPLATE_REPOSITORY: 'starter', SOLUTION_REPOSITORY: 'solution' };

const keysOf = <T extends object>(table: T): (keyof T & string)[] => Object.keys(table) as (keyof T & string)[];

const Labels = z.object({
  issues: z.array(
    z.object({
      category: z.enum(keysOf(CATEGORIES)),
      related_locations: z.array(
        z.object({
          type: z.enum(keysOf(PARTS)),
          file_path: z.string().nullish(),
          start_line: z.int(),
          end_line: z.int(),
        }),
      ),
    }),
  ),
});

export interface Sample {
  id: string;
  bundle: Tree;
  labels: Issue[];
}

/** A checkout of PECV-bench: `data/<course>/<exercise>/variants/<n>/` holds `<n>.patch` and the labels `<n>.json`. */
export async function readDataset(folder: string): Promise<{ originals: Sample[]; variants: Sample[] }> {
  const patches = existsSync(folder) ? [...new Bun.Glob('data/*/*/variants/*/*.patch').scanSync(folder)].sort() : [];
  if (patches.length === 0)
    throw new ExgenError(
      'input',
      `${folder} has no data/<course>/<exercise>/variants. Name a checkout of ls1intum/PECV-bench.`,
    );
  const [originals, variants]: [Sample[], Sample[]] = [[], []];
  for (const [path, own] of Map.groupBy(patches, (patch) => dirname(dirname(dirname(patch))))) {
    const bundle = (await (await exerciseAt(join(folder, path)))?.read())?.bundle;
    if (!bundle) throw new ExgenError('input', `${join(folder, path)} is not an exercise.`);
    originals.push({ id: basename(path), bundle, labels: [] });
    for (const patch of own)
      variants.push({
        id: `${basename(path)}/${basename(patch, '.patch')}`,
        bundle: patched(bundle, join(folder, patch)),
        labels: readLabels(join(folder, patch.replace(/patch$/, 'json'))),
      });
  }
  return { originals, variants };
}

function patched(original: Tree, file: string): Tree {
  const bundle = new Map(original);
  for (const patch of parsePatch(readText(file))) {
    const path = (patch.newFileName ?? '')
      .replace(/^[^/]*\//, '')
      .replace(/^template\//, 'starter/')
      .replace(/^problem-statement\.md$/, 'statement.md');
    const text = applyPatch(textOf(bundle, path), patch);
    if (text === false) throw new ExgenError('input', `${file} does not apply to ${path}.`);
    if (text) bundle.set(path, encodeText(text));
    else bundle.delete(path);
  }
  return bundle;
}

function readLabels(file: string): Issue[] {
  let labels: z.infer<typeof Labels>;
  try {
    labels = Labels.parse(JSON.parse(readText(file)));
  } catch (error) {
    throw new ExgenError('input', `${file} does not hold labels: ${messageOf(error)}`);
  }
  return labels.issues.map(({ category, related_locations }) => ({
    category: CATEGORIES[category],
    locations: related_locations.map(({ type, file_path, start_line, end_line }) => ({
      file:
        type === 'PROBLEM_STATEMENT'
          ? PARTS[type]
          : `${PARTS[type]}/${file_path?.replace(/^(solution|template)(_repository)?\//, '')}`,
      line: start_line,
      end_line,
    })),
  }));
}
