import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { loadStandIn } from '@exgen/adapter-artemis';
import { onTestFinished } from 'vitest';
import { makeStudy, start } from './cli.ts';
import { read } from './files.ts';

const { parseFault, startStandIn } = await loadStandIn();

export const LOGIN = { ARTEMIS_USERNAME: 'rehearsal', ARTEMIS_PASSWORD: 'rehearsal' };

/** A stand-in whose jobs succeed unless told otherwise, and a study of it with the one system `h`. */
export async function rehearse({ fail = [], parameters = {}, server = {}, ...settings }: Record<string, never> = {}) {
  const options = { jobMs: 20, endingOf: () => 'SUCCESS', faults: fail.map(parseFault), ...server };
  const { url, world, stop } = await startStandIn(options);
  onTestFinished(stop);
  const system = (more: object) => ({
    adapter: 'artemis',
    parameters: { base_url: url, course_id: 1, poll_interval: '10ms', ...parameters, ...more },
  });
  const study = makeStudy({ h: system({}) }, { concurrency: 1, ...settings });
  const begin = (args: string, env = {}) => start(study.folder, args.split(' '), { ...LOGIN, ...env });
  const journal = (id: string) => {
    const file = join(study.run, `attempts/${id}.h.1/state/journal.json`);
    return existsSync(file) ? JSON.parse(read(file)) : [];
  };
  return {
    ...study,
    url,
    world,
    options,
    journal,
    start: begin,
    exgen: (args: string, env?: object) => begin(args, env).ended,
    set: (more: object) => study.configure({ systems: [{ id: 'h', ...system(more) }] }),
    fail: (...faults: string[]) => options.faults.splice(0, Infinity, ...faults.map(parseFault)),
  };
}
