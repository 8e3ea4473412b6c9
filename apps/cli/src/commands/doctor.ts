import { answer, indent, paint, print, withProgress } from '@exgen/terminal';
import type { ExgenCommand, JsonFlag } from '../command.ts';
import { EXIT } from '../exit.ts';

export function doctor(program: ExgenCommand): void {
  program
    .dataCommand('doctor', 'show which toolchains and sandbox work here')
    .examples('doctor', 'doctor --install course/')
    .argument('[path...]', 'exercises whose declared dependencies are to be looked for too')
    .option('--install', "put the test frameworks and those dependencies into the user's cache")
    .toolOptions()
    .action(async (paths: string[], flags: JsonFlag & { install?: boolean }) => {
      // A look changes nothing.
      if (!flags.install) process.env.EXGEN_OFFLINE = '1';
      const { diagnose } = await import('@exgen/languages');
      const { findExercises, readTestable } = await import('@exgen/exercise');
      const { isPackageList } = await import('@exgen/protocol');
      const found = (await Promise.all(paths.map((path) => findExercises(path)))).flat();
      const named = found.map(({ path, read }) => ({ path, read: async () => readTestable((await read()).bundle) }));
      const report = await withProgress('Trying the toolchains', () => diagnose(named, flags.install));
      answer(flags, report, ({ exgen, cache, sandbox, toolchains, exercises }) => {
        print(`exgen ${exgen}, with its cache in ${cache}`);
        const rows = [
          sandbox,
          ...toolchains.map((each) => ({ ...each, name: `${each.languages.join(', ')} (${each.name})` })),
          ...exercises,
        ];
        const width = Math.max(...rows.map(({ name }) => name.length));
        for (const { name, ok, versions, message } of rows) {
          const tools = Object.entries(versions)
            .filter(([tool]) => !isPackageList(tool))
            .map((tool) => tool.join(' '))
            .join(', ');
          print(
            ok ? paint.stdout('green', 'ok     ') : paint.stdout('red', 'missing'),
            `${name.padEnd(width)}  ${tools}`.trimEnd(),
          );
          if (message) print(indent(message, 8));
        }
      });
      // A study needs only the toolchains of its own languages, but every study needs the sandbox.
      if (![report.sandbox, ...report.exercises].every(({ ok }) => ok)) process.exitCode = EXIT.notReady;
    });
}
