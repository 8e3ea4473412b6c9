import { ownFiles } from '@exgen/exercise';
import { type Tree, treeDigest } from '@exgen/files';
import type { Ledger } from '@exgen/ledger';
import { count, listSome, type ReleaseManifest, type Task, type TryRow } from '@exgen/protocol';
import type { Redactor } from './redactor.ts';

/** What a release does with one candidate. */
export interface PublicCandidate {
  /** In the release. It is salted unless every file is published, or it would confirm a guess at the others. */
  digest: string;
  isWithheld: boolean;
  /** Of one that is published without some of its files. */
  partial?: NonNullable<ReleaseManifest['partial_candidates']>[string];
  /** Reads its files as they were delivered, and those that are its own. */
  read(): { all: Tree; own: Tree };
}

/** Decides once for each candidate of a run whether it is published, and with which files. */
export class CandidateSelection {
  readonly #shown = new Map<string, PublicCandidate>();
  readonly #withPaths = new Set<string>();
  readonly #redactor: Redactor;

  /** `tries` are those whose candidates may be published. */
  constructor(ledger: Ledger, task: Task, tries: readonly TryRow[], redactor: Redactor, allowPaths = false) {
    this.#redactor = redactor;
    for (const [digest, same] of Map.groupBy(tries, (row) => row.candidate_digest)) {
      if (!digest) continue;
      const [{ attempt_id, try: number }] = same as [TryRow];
      const read = (): { all: Tree; own: Tree } => {
        const all = ledger.candidate({ attempt_id, number }, digest);
        return { all, own: ownFiles(all, task) };
      };
      const { all, own } = read();
      const left_out = [...all.keys()]
        .filter((path) => !own.has(path))
        .map((path) => redactor.paths.scrub(`/${path}`).replace(/^\//, ''));
      // Its own files are what was evaluated, so they are published as they are or not at all.
      if (!allowPaths && redactor.paths.isInFiles(own)) for (const row of same) this.#withPaths.add(row.attempt_id);
      else if (left_out.length === 0) this.#shown.set(digest, { digest, isWithheld: false, read });
      else {
        const partial = { digest: treeDigest(own), left_out };
        this.#shown.set(digest, { digest: redactor.digest(`part of ${digest}`), isWithheld: false, partial, read });
      }
    }
  }

  /** By its digest in the run. The same bytes may be published for one case and withheld for another. */
  find(digest: string, isCaseWithheld: boolean): PublicCandidate {
    const shown = isCaseWithheld ? undefined : this.#shown.get(digest);
    return (
      shown ?? {
        digest: this.#redactor.digest(digest),
        isWithheld: true,
        read: () => ({ all: new Map(), own: new Map() }),
      }
    );
  }

  published(): PublicCandidate[] {
    return [...this.#shown.values()];
  }

  warnings(): string[] {
    const partial = this.published().flatMap((each) => each.partial ?? []);
    const names = [...new Set(partial.flatMap(({ left_out }) => left_out))].sort();
    const attempts = [...this.#withPaths];
    return [
      partial.length > 0 &&
        `The release leaves out files that came with ${count(partial.length, 'candidate')}, and are not among the parts: ${listSome(names, 20)}.`,
      attempts.length > 0 &&
        `The release withholds the candidate of ${count(attempts.length, 'attempt')}, since a file contains a local path: ` +
          `${listSome(attempts)}. If that is harmless, pass --allow-paths to "exgen release create".`,
    ].filter((text) => text !== false);
  }
}
