import { verdictKey } from '@exgen/analysis';
import { decodeText, encodeText, fileNameOf, type Tree } from '@exgen/files';
import {
  type AttemptRow,
  compareText,
  type EvaluationRow,
  type ExtractedCode,
  formatProblem,
  type Problem,
  type PublicCase,
  type TryRow,
} from '@exgen/protocol';
import { type Release, readCandidate, readRelease } from '@exgen/release';
import { downloadsOf } from './downloads.ts';

const LONGEST_FILE = 200_000;
const PARTS = ['statement.md', 'response.md', 'starter/', 'solution/', 'tests/'];

export interface CandidateFile {
  path: string;
  anchor: string;
  bytes: number;
  /** Undefined for binary data. */
  text: string | undefined;
  isCut: boolean;
  /** It is no file of the candidate, but the program that was found in its reply. */
  isExtracted: boolean;
}

export interface AttemptView {
  case: PublicCase | undefined;
  tries: TryRow[];
  /** The primary evaluator's first. */
  evaluations: EvaluationRow[];
  files: CandidateFile[];
}

export interface Site extends Release {
  title: string;
  downloads: string[];
  view(attempt: AttemptRow): AttemptView;
}

let loaded: Site | undefined;

/** The release that is being built, which `buildSite` has verified. */
export function loadSite(): Site {
  loaded ??= load(process.env.EXGEN_RELEASE ?? '');
  return loaded;
}

/** From the site's root. */
export function attemptPage({ attempt_id }: AttemptRow): string {
  return `attempts/${fileNameOf(attempt_id)}.html`;
}

function load(folder: string): Site {
  const problems: Problem[] = [];
  const release = readRelease(folder, problems);
  if (!release) throw new Error(problems.map(formatProblem).join('\n'));
  const cases = new Map(release.cases.map((each) => [each.id, each]));
  const tries = Map.groupBy(release.tries, ({ attempt_id }) => attempt_id);
  const evaluations = Map.groupBy(release.evaluations, (row) => verdictKey(row.case, row.candidate_digest));
  const isPrimary = ({ evaluator }: EvaluationRow): number => Number(evaluator === release.plan.analysis.primary);
  return {
    ...release,
    title: release.plan.title ?? release.plan.id,
    downloads: downloadsOf(folder),
    view(attempt) {
      const own = (evaluations.get(verdictKey(attempt.case, attempt.candidate_digest ?? '')) ?? []).toSorted(
        (a, b) => isPrimary(b) - isPrimary(a),
      );
      const extracted = own.find((row) => row.extracted_code)?.extracted_code;
      return {
        case: cases.get(attempt.case),
        tries: tries.get(attempt.attempt_id) ?? [],
        evaluations: own,
        files: attempt.candidate_digest ? filesOf(readCandidate(folder, attempt.candidate_digest), extracted) : [],
      };
    },
  };
}

function filesOf(candidate: Tree, extracted: ExtractedCode | undefined): CandidateFile[] {
  const rank = (path: string): number => [...PARTS, ''].findIndex((part) => path.startsWith(part));
  const found = extracted ? [[extracted.file, encodeText(extracted.text)] as const] : [];
  return [...found, ...candidate]
    .sort(([a], [b]) => rank(a) - rank(b) || compareText(a, b))
    .map(([path, content], index) => {
      const text = decodeText(content);
      return {
        path,
        anchor: `f${index + 1}`,
        bytes: content.length,
        text: text?.slice(0, LONGEST_FILE),
        isExtracted: content === found[0]?.[1],
        isCut: (text?.length ?? 0) > LONGEST_FILE,
      };
    });
}
