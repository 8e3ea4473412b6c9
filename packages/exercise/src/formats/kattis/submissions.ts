import { join } from 'node:path';
import { type Tree, textOf } from '@exgen/files';
import { detectLanguage } from '@exgen/languages';
import { Expectation, type KnownProgram } from '@exgen/protocol';
import { z } from 'zod';
import { programAt } from '../../bundle.ts';
import { readSettingsFile } from '../../format.ts';

const PYTHON_2 = /^#!.*python2|^[ \t]*print +[\w'"]/m;

const Overrides = z.record(z.string(), z.looseObject({}).nullable());

interface Submission extends Required<KnownProgram> {
  files: Tree;
}

/** The submissions that exgen can judge, by their path under `submissions/`, and why it cannot judge the others. */
export function readSubmissions(
  tree: Tree,
  folder: string,
  hasOwnScores: boolean,
): { submissions: Submission[]; leftOut: Map<string, string[]> } {
  const overrides = readSettingsFile(tree.get('submissions.yaml'), join(folder, 'submissions.yaml'), Overrides);
  const overridden = Object.entries(overrides)
    .filter(([, rules]) => rules && ('permitted' in rules || 'required' in rules))
    .map(([pattern]) => new Bun.Glob(`{${pattern},${pattern}/*}`));
  const submissions: Submission[] = [];
  const leftOut = new Map<string, string[]>();
  const labelled = [...tree.keys()].filter((each) => /^[^/]+\/[^.]/.test(each));
  for (const path of new Set(labelled.map((each) => each.split('/', 2).join('/')))) {
    const [label = ''] = path.split('/');
    const files = programAt(tree, path);
    const language = detectLanguage(files.keys());
    const isPython2 = language === 'python' && files.keys().some((name) => PYTHON_2.test(textOf(files, name)));
    // A partial score means a failed test, unless the validator gives scores of its own.
    const expect = label === 'partially_accepted' && !hasOwnScores ? 'rejected' : Expectation.safeParse(label).data;
    const isOverridden = overridden.some((glob) => glob.match(path));
    if (language && !isPython2 && expect && !isOverridden) submissions.push({ path, expect, language, files });
    else {
      const reason =
        !language || isPython2 ? 'in a language that exgen does not run' : 'without a clear verdict to expect';
      leftOut.set(reason, [...(leftOut.get(reason) ?? []), path]);
    }
  }
  return { submissions, leftOut };
}
