import { once } from 'node:events';
import type { StandInOptions } from '@exgen/adapter-artemis';
import { answer, note, print } from '@exgen/terminal';
import { Option } from 'commander';
import { type ExgenCommand, type JsonFlag, repeated, wholeNumber } from '../command.ts';
import { stopSignal } from '../exit.ts';

interface Flags extends JsonFlag, Pick<StandInOptions, 'port' | 'variant' | 'jobMs' | 'traces'> {
  fail?: string[];
  ending?: string;
}

export function artemis(program: ExgenCommand): void {
  const group = program.command('artemis').description('rehearse a study of Artemis Hyperion');
  group.examples('artemis stand-in --port 8080');
  const variants = ['released', 'branch', 'stack'];

  group
    .dataCommand('stand-in', 'serve an imitation of Artemis, and of a model, on this machine')
    .examples('artemis stand-in', 'artemis stand-in --fail start=quota --fail status=503:4')
    .option('--port <n>', '0 for any free one', wholeNumber(0, 65535), 8080)
    .option('--job-ms <n>', 'how long a job takes', wholeNumber(0, 2 ** 31 - 1), 1000)
    .addOption(new Option('--variant <name>', 'offer only what that Artemis does').choices(variants))
    .option('--fail <step=kind[:times]>', 'make a step fail; may be repeated', repeated)
    .option('--ending <name>', 'end every job in this way, such as AGENT_ERROR')
    .option('--traces <url>', "send each job's trace to this OTLP/HTTP address")
    .action(async (flags: Flags) => {
      const { loadStandIn } = await import('@exgen/adapter-artemis');
      const { ACCOUNT, COURSE_ID, ENDINGS, PROFILES, parseFault, startStandIn } = await loadStandIn();
      const { ExgenError, suggest } = await import('@exgen/protocol');
      const { ending, fail = [], traces } = flags;
      if (ending !== undefined && !Object.hasOwn(ENDINGS, ending))
        throw new ExgenError('input', `There is no ending ${ending}. ${suggest(ending, Object.keys(ENDINGS))}`);
      if (traces !== undefined && !/^https?:$/.test(URL.parse(traces)?.protocol ?? ''))
        throw new ExgenError('input', '--traces takes an address, such as http://127.0.0.1:4318/v1/traces.');
      const faults = fail.map(parseFault);
      const { url, stop } = await startStandIn({ ...flags, faults, endingOf: () => ending, log: note });
      answer(flags, { url, course_id: COURSE_ID, ...ACCOUNT, effort_profiles: PROFILES }, () => {
        print(`A stand-in for Artemis is at ${url}, and one for a model at ${url}/v1.`);
        print(`It has the course ${COURSE_ID}, and the effort profiles ${PROFILES.join(' and ')}. To log in:`);
        print(`  export ARTEMIS_USERNAME=${ACCOUNT.username} ARTEMIS_PASSWORD=${ACCOUNT.password}`);
      });
      note('Its exercises come from patterns, and measure nothing. Press Ctrl-C to stop.');
      await once(stopSignal(), 'abort');
      stop();
    });
}
