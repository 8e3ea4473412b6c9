import { dirname } from 'node:path';
import { type LocalPaths, localPaths } from '@exgen/files';
import type { Ledger } from '@exgen/ledger';
import {
  digestHex,
  type Identity,
  isWithheldCase,
  type Plan,
  STAND_IN_MODEL,
  saltDigest,
  type ToolVersions,
} from '@exgen/protocol';

/** The checks that the summary looks for, and that of a reward function. */
const OWN_NAMES = ['relevance', 'on-topic', 'promises-kept', 'reward'];

/** The changes that exgen writes from the config alone. Others may quote a model or a tool. */
const CONFIG_CHANGE =
  /^(the (case|system|evaluator) |[\w.]+ was |and \d+ more$|\S+ ran with isolation (sandbox|none), and now with (sandbox|none)$)/;

/**
 * Makes the text and the digests of one run fit to publish. Whatever a program wrote after it saw withheld text may be
 * that text, in whichever field it is.
 */
export class Redactor {
  /** Some case is restricted or sealed, or the whole dataset is. */
  readonly withholdsCases: boolean;
  readonly paths: LocalPaths;
  /** The names that were given a pseudonym. */
  readonly replaced = new Set<string>();
  readonly #salt: string;
  readonly #allowed: Set<unknown>;

  constructor(ledger: Ledger, plan: Plan) {
    const { systems, evaluators, public_names = [] } = plan;
    this.withholdsCases = plan.cases.some((each) => isWithheldCase(plan, each));
    // Only recorded folders, so that it makes no difference where the run is now.
    this.paths = localPaths([dirname(ledger.info.config_path), ...ledger.machines().flatMap(({ folders }) => folders)]);
    this.#salt = ledger.salt();
    const configured = [...systems, ...evaluators].flatMap(({ id, parameters }) => [id, parameters.model]);
    this.#allowed = new Set([...OWN_NAMES, ...public_names, ...configured]);
  }

  /** For a digest of what the release withholds. Equal ones stay equal, and none confirms a guess. */
  digest(text: string): string {
    return saltDigest(this.#salt, text);
  }

  /** For a name that a program also gave without seeing withheld text. */
  allow(name: string): void {
    this.#allowed.add(name);
  }

  /** For a name from a program that saw withheld text: the name if the config has it too, or else a pseudonym. */
  name(kind: string, name: string): string {
    if (this.#allowed.has(name)) return name;
    this.replaced.add(name);
    return `${kind}-${digestHex(this.digest(name)).slice(0, 12)}`;
  }

  model(name: string): string {
    const kind = name.startsWith(STAND_IN_MODEL) ? STAND_IN_MODEL : 'model';
    return this.paths.scrub((this.withholdsCases ? this.name(kind, name) : name).replace(/^\/.*\//, '.../'));
  }

  /** A built-in evaluator asks the tools themselves for their versions. */
  tools({ evaluator, toolchains }: Identity): ToolVersions {
    if (!this.withholdsCases || evaluator.evaluator) return this.paths.scrubAll(toolchains);
    const entries = Object.entries(toolchains).map(([tool, version]) => [
      this.name('tool', tool),
      /^\d{1,6}(\.\d{1,6}){0,3}$/.test(version) ? version : this.name('version', version),
    ]);
    // In the order of the new names, since that of the old ones would tell of them.
    return this.paths.scrubAll(Object.fromEntries(entries.sort()));
  }

  /** For a line of an amendment. */
  change(text: string): string {
    const [, evaluator] = /^(\S+) ran with /.exec(text) ?? [];
    if (!this.withholdsCases || CONFIG_CHANGE.test(text)) return this.paths.scrub(text);
    if (evaluator) return `${evaluator} ran with another version of a tool`;
    return text.startsWith('the reference rates ')
      ? 'the reference rates of a model changed'
      : 'a change that is withheld';
  }
}
