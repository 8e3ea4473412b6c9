import { join } from 'node:path';
import type { Tree } from '@exgen/files';
import { detectLanguage, isSourceOf, languageName } from '@exgen/languages';
import { Expectation, type KnownProgram } from '@exgen/protocol';
import { z } from 'zod';
import { programAt } from '../../bundle.ts';
import { readSettingsFile } from '../../format.ts';
import { isPython2, usualName } from './programs.ts';

const Rules = z.looseObject({
  language: z.string().optional(),
  entrypoint: z.string().optional(),
  model_solution: z.boolean().optional(),
});
type Rules = z.infer<typeof Rules>;

export interface Submission extends KnownProgram {
  language: string;
  files: Tree;
  isModel: boolean;
}

/** The submissions that exgen can judge, by their path under `submissions/`, and why it cannot judge the others. */
export function readSubmissions(
  tree: Tree,
  folder: string,
  hasOwnScores: boolean,
): { submissions: Submission[]; leftOut: Map<string, string[]> } {
  const byPattern = Object.entries(
    readSettingsFile(
      tree.get('submissions.yaml'),
      join(folder, 'submissions.yaml'),
      z.record(z.string(), Rules.nullable()),
    ),
  ).map(([pattern, rules]) => ({ glob: new Bun.Glob(`{${usualName(pattern)},${pattern},${pattern}/*}`), rules }));
  const submissions: Submission[] = [];
  const leftOut = new Map<string, string[]>();
  const labelled = [...tree.keys()].filter((each) => /^[^/]+\/[^.]/.test(each));
  for (const path of new Set(labelled.map((each) => each.split('/', 2).join('/')))) {
    const [label = ''] = path.split('/');
    const files = programAt(tree, path);
    const rules: Rules = Object.assign({}, ...byPattern.map((each) => each.glob.match(path) && each.rules));
    const language = languageOf(files, rules.language);
    // A partial score means a failed test, unless the validator gives scores of its own.
    const expect = label === 'partially_accepted' && !hasOwnScores ? 'rejected' : Expectation.safeParse(label).data;
    if (language && expect && !('permitted' in rules || 'required' in rules)) {
      const main = rules.entrypoint && mainFile(rules.entrypoint, language);
      submissions.push({ path, expect, language, main, files, isModel: rules.model_solution ?? false });
    } else {
      const reason = language ? 'without a clear verdict to expect' : 'in a language that exgen does not run';
      leftOut.getOrInsert(reason, []).push(path);
    }
  }
  return { submissions, leftOut };
}

/** Undefined unless exgen runs it. `code` is from the format's table of languages, such as `python3numpy`. */
function languageOf(files: Tree, code: string | undefined): string | undefined {
  if (!code) return isPython2(files) ? undefined : detectLanguage(files.keys());
  const language = languageName(code.replace(/(gmp|numpy)$/, ''));
  return code !== 'python2' && files.keys().some((path) => isSourceOf(language, path)) ? language : undefined;
}

/** In Java, the entry point is a class. */
function mainFile(entrypoint: string, language: string): string {
  return language === 'java' && !entrypoint.endsWith('.java')
    ? `${entrypoint.split('.').at(-1)}.java`
    : usualName(entrypoint);
}
