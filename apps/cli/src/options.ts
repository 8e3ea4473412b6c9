import { type Command, InvalidArgumentError, Option } from 'commander';

export interface JsonFlag {
  json?: boolean;
}

export const RUN_HELP = 'the folder of a run, or its id under .exgen/runs';
export const CONFIG_HELP = 'a benchmark.yaml';

export function withExamples(command: Command, ...examples: string[]): Command {
  const lines = examples.map((example) => `  exgen ${example}`).join('\n');
  return command.addHelpText('after', `\nExample${examples.length > 1 ? 's' : ''}:\n${lines}`);
}

/** A command that prints data, with an example in its help. */
export function dataCommand(parent: Command, name: string, summary: string, ...examples: string[]): Command {
  return withExamples(parent.command(name).description(summary), ...examples).option('--json', 'print JSON');
}

export function isolationOption(): Option {
  return new Option('--isolation <mode>', "in place of the config's; none is only for code that you trust").choices([
    'sandbox',
    'none',
  ]);
}

export function encodingOption(subject: string): Option {
  const help = `of ${subject} that is not UTF-8, such as windows-1252`;
  return new Option('--encoding <label>', help).argParser((label) => {
    try {
      return new TextDecoder(label).encoding;
    } catch {
      throw new InvalidArgumentError('Give a known encoding, such as windows-1252, windows-1251 or shift_jis.');
    }
  });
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

export function setOption(): Option {
  return new Option('--set <key=value>', "in place of the config's, such as systems.mine.version=2").argParser(
    repeated,
  );
}

/** The options that decide which plan a config gives. */
export function withPlanOptions(command: Command): Command {
  const once = (run: string, before?: string): string => {
    if (before === undefined) return run;
    throw new InvalidArgumentError('Name one run.');
  };
  return command
    .option('--cases <ids>', 'a pilot on these cases: ids, patterns with *, or a number for the first few', commaList)
    .option('--systems <ids>', 'a pilot with these systems', commaList)
    .addOption(setOption())
    .option('--reuse <run>', "take over this run's attempts whose case, system, limits and seed are unchanged", once)
    .option('--redo-damaged', 'with --reuse: generate anew the attempts whose candidate is damaged there')
    .addOption(isolationOption());
}

export function unregisteredOption(): Option {
  return new Option('--unregistered', 'ignore the registration beside the config; the release will be exploratory');
}

export function calibrationOption(): Option {
  return new Option(
    '--calibration <file>',
    'of the primary evaluator, from "exgen calibrate --out" (default: the shipped one, if it fits)',
  );
}

export function noPauseOption(): Option {
  return new Option('--no-pause', 'let infrastructure errors in a row use up retries, and not pause their system');
}

/** Flags that stand for the variables by which every toolchain is steered. */
export function withToolOptions(command: Command): Command {
  return command
    .option('--python <path>', 'the interpreter or venv for Python exercises')
    .option('--offline', 'fetch no dependency; use only what is in the cache')
    .on('option:python', (path: string) => Object.assign(process.env, { EXGEN_PYTHON: path }))
    .on('option:offline', () => Object.assign(process.env, { EXGEN_OFFLINE: '1' }));
}

export function queueOption(description: string): Option {
  return new Option('--queue <url>', `${description}, such as redis://HOST:6379`).env('EXGEN_QUEUE');
}

export function withQueueOptions(command: Command): Command {
  return command
    .addOption(queueOption('leave the work to the workers on this Redis'))
    .option('--no-queue', 'work on this machine, and give up the tries that workers still have')
    .option('--lease <time>', 'with --queue: how long a worker may be silent before it is given up (default: 30s)');
}

export function withLooseOptions(command: Command): Command {
  for (const part of ['statement', 'starter', 'solution', 'tests'])
    command.option(`--${part} <path>`, `for loose files: the ${part}, in place of a guess`);
  return command;
}
