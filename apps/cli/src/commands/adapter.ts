import type { AdapterTestOptions } from '@exgen/adapter-test';
import { answer, note } from '@exgen/terminal';
import { CONFIG_HELP, commaList, type ExgenCommand, type JsonFlag } from '../command.ts';
import { EXIT } from '../exit.ts';

export function adapter(program: ExgenCommand): void {
  const group = program.command('adapter').description('test whether a system can be benchmarked');
  group.examples('adapter test benchmark.yaml');

  group
    .dataCommand('test', 'take each system through the protocol, with up to 4 real generations')
    .examples('adapter test benchmark.yaml --system mine')
    .argument('<config>', CONFIG_HELP)
    .option('--system <ids>', 'only these systems (default: all)', commaList)
    .option('--case <id>', 'the case to generate for (default: the first)')
    .isolationOption()
    .action(async (config: string, flags: JsonFlag & AdapterTestOptions) => {
      const { testAdapters } = await import('@exgen/adapter-test');
      const { createControls } = await import('../controls.ts');
      const { printAdapters } = await import('../print/adapters.ts');
      const controls = createControls();
      const tested = await testAdapters(config, flags, controls, note);
      answer(flags, tested, printAdapters);
      process.exitCode = controls.stop.drain.aborted ? EXIT.stopped : tested.ok ? EXIT.done : EXIT.negative;
    });
}
