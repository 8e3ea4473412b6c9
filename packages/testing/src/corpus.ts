import { EXERCISE, within } from './files.ts';

/** Rejects a statement that holds REJECT, and crashes on one that holds CRASH. It notes each request. */
export const KEYWORD_EVALUATOR = {
  'e.yaml': '{ id: e, command: [sh, e.sh] }',
  'e.sh': `
request=$(cat)
printf '%s\\n' "$request" >> requests.log
statement="$(printf '%s' "$request" | sed 's/.*"candidate_dir":"\\([^"]*\\)".*/\\1/')/statement.md"
grep -q CRASH "$statement" && exit 7
if grep -q REJECT "$statement"; then echo '{"verdict":"rejected","checks":[{"id":"keyword","status":"fail"}]}'
else echo "{\\"verdict\\":\\"accepted\\",\\"toolchains\\":$(cat tools 2>/dev/null || echo null)}"; fi
`,
};

/** Two exercises and six overlays, on which that evaluator is right, wrong and at a loss. */
export function corpusFiles() {
  const saying = (content: string) => ({ edits: [{ file: 'statement.md', content }] });
  const leak = { label: 'broken', defect: 'leak', check: 'keyword' };
  return {
    'corpus.yaml': 'id: tiny\nlabels: model-labelled\n',
    ...within('dev/one', EXERCISE),
    'dev/one.yaml': JSON.stringify({
      label: 'sound',
      case: { brief: 'First brief', demands: { min_tests: 2 } },
      overlays: [
        { id: 'caught', ...leak, ...saying('REJECT') },
        { id: 'missed', ...leak, note: 'SECRET-note', ...saying('Fine') },
        { id: 'harmless', label: 'sound', ...saying('REJECT this') },
        { id: 'bare', label: 'broken', defect: 'incomplete', edits: [{ file: 'tests/', delete: true }] },
      ],
    }),
    ...within('held-out/two', EXERCISE),
    'held-out/two.yaml': JSON.stringify({
      label: 'sound',
      case: { brief: 'Second brief' },
      overlays: [
        { id: 'by-luck', ...leak, check: 'other', ...saying('REJECT') },
        { id: 'crashes', ...leak, ...saying('CRASH') },
      ],
    }),
  };
}
