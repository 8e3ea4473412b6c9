import type { Command } from 'commander';
import { EXIT } from '../exit.ts';
import { dataCommand, type JsonFlag } from '../options.ts';
import { answer, indent, paint, print } from '../terminal.ts';

export function doctor(program: Command): void {
  dataCommand(program, 'doctor', 'show which toolchains and sandbox work here', 'doctor').action(
    async (flags: JsonFlag) => {
      const { diagnose } = await import('@exgen/study');
      const report = await diagnose();
      answer(flags, report, ({ exgen, sandbox, toolchains }) => {
        print(`exgen ${exgen}`);
        const rows = [
          sandbox,
          ...toolchains.map((each) => ({ ...each, name: `${each.languages.join(', ')} (${each.name})` })),
        ];
        const width = Math.max(...rows.map(({ name }) => name.length));
        for (const { name, ok, versions, message } of rows) {
          const tools = Object.entries(versions)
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
      if (!report.sandbox.ok) process.exitCode = EXIT.notReady;
    },
  );
}
