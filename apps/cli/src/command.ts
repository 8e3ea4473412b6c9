import { Command, InvalidArgumentError, Option } from 'commander';

export interface JsonFlag {
  json?: boolean;
}

export const RUN_HELP = 'the folder of a run, or its id under .exgen/runs';
export const CONFIG_HELP = 'a benchmark.yaml';

/** A command with a method for each option that several commands share. */
export class ExgenCommand extends Command {
  override createCommand(name?: string): ExgenCommand {
    return new ExgenCommand(name);
  }

  /** Adds a subcommand that prints data, and returns it. */
  dataCommand(name: string, summary: string): ExgenCommand {
    return this.command(name).description(summary).option('--json', 'print JSON');
  }

  examples(...examples: string[]): this {
    const lines = examples.map((example) => `  exgen ${example}`).join('\n');
    return this.addHelpText('after', `\nExample${examples.length > 1 ? 's' : ''}:\n${lines}`);
  }

  isolationOption(): this {
    const help = "in place of the config's; none is only for code that you trust";
    return this.addOption(new Option('--isolation <mode>', help).choices(['sandbox', 'none']));
  }

  setOption(): this {
    return this.option('--set <key=value>', "in place of the config's, such as systems.mine.version=2", repeated);
  }

  /** The options that decide which plan a config gives. */
  planOptions(): this {
    return this.option(
      '--cases <ids>',
      'a pilot on these cases: ids, patterns with *, or a number for the first few',
      commaList,
    )
      .option('--systems <ids>', 'a pilot with these systems', commaList)
      .setOption()
      .option(
        '--reuse <run>',
        "take over this run's attempts whose case, system, limits and seed are unchanged",
        oneRun,
      )
      .option('--redo-damaged', 'with --reuse: generate again the attempts whose candidate is damaged there')
      .isolationOption();
  }

  unregisteredOption(): this {
    return this.option('--unregistered', 'ignore the registration beside the config; the release will be exploratory');
  }

  calibrationOption(): this {
    const help = 'of the primary evaluator, from "exgen calibrate --out" (default: the shipped one, if it fits)';
    return this.option('--calibration <file>', help);
  }

  disclosureOptions(): this {
    const publish = new Option('--publish-candidates', 'undo an earlier --withhold-candidates');
    return this.option('--withhold-candidates', "leave the candidates out of this and the run's later releases")
      .addOption(publish.conflicts('withholdCandidates'))
      .option('--allow-keys', 'publish also what looks like a key');
  }

  noPauseOption(): this {
    return this.option('--no-pause', 'let infrastructure errors in a row use up retries, and not pause their system');
  }

  /** They set the environment variables that every toolchain reads. */
  toolOptions(): this {
    return this.option('--python <path>', 'the interpreter or venv for Python exercises')
      .option('--offline', 'fetch no dependency; use only what is in the cache')
      .on('option:python', (path: string) => Object.assign(process.env, { EXGEN_PYTHON: path }))
      .on('option:offline', () => Object.assign(process.env, { EXGEN_OFFLINE: '1' }));
  }

  queueOptions(): this {
    return this.addOption(queueOption('leave the work to the workers on this Redis'))
      .option('--no-queue', 'work on this machine, and give up the tries that workers still have')
      .option('--lease <time>', 'with --queue: how long a worker may be silent before it is given up (default: 30s)');
  }

  looseOptions(): this {
    for (const part of ['statement', 'starter', 'solution', 'tests'])
      this.option(`--${part} <path>`, `for loose files: the ${part}, in place of a guess`);
    return this;
  }

  encodingOption(subject: string): this {
    return this.option('--encoding <label>', `of ${subject} that is not UTF-8, such as windows-1252`, knownEncoding);
  }

  /** What a config says under `dataset`, for a command that takes the file alone. */
  datasetOptions(): this {
    return this.option('--columns <field=column,...>', 'as in a config, for a dataset with names of its own', columnMap)
      .option('--format <id>', 'as in a config, in place of detection')
      .encodingOption('a dataset');
  }

  encryptOptions(): this {
    return this.option('--recipient <key>', 'encrypt for this age recipient (age1...); may be repeated', repeated)
      .option('--recipients-file <file>', 'encrypt for each recipient in this file; may be repeated', repeated)
      .option('--passphrase-env <name>', 'encrypt with the passphrase in this variable');
  }

  decryptOptions(): this {
    return this.option('--identity <file>', 'decrypt with this age identity file; may be repeated', repeated).option(
      '--passphrase-env <name>',
      'decrypt with the passphrase in this variable',
    );
  }
}

export function queueOption(description: string): Option {
  return new Option('--queue <url>', `${description}, such as redis://HOST:6379`).env('EXGEN_QUEUE');
}

export function encodingAdvice(label: string): string {
  return `add "--encoding ${label}"`;
}

export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

/** For an option that may be given many times. */
export function repeated(text: string, before: string[] = []): string[] {
  return [...before, text];
}

/** For an option that takes names with commas between them, and may be repeated. */
export function commaList(text: string, before: string[] = []): string[] {
  return [...before, ...text.split(',').map((name) => name.trim())];
}

function oneRun(run: string, before?: string): string {
  if (before === undefined) return run;
  throw new InvalidArgumentError('Name one run.');
}

function knownEncoding(label: string): string {
  try {
    return new TextDecoder(label).encoding;
  } catch {
    throw new InvalidArgumentError('Give a known encoding, such as windows-1252, windows-1251 or shift_jis.');
  }
}

function columnMap(text: string, before: Record<string, string> = {}): Record<string, string> {
  const pairs = text.split(',').map((pair) => pair.split('=').map((name) => name.trim()));
  if (pairs.every((pair) => pair.length === 2 && pair.every(Boolean)))
    return { ...before, ...Object.fromEntries(pairs) };
  throw new InvalidArgumentError('Write it as id=task_id,brief=prompt.');
}
