import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { makeStudy } from '@exgen/testing/cli';
import { EXERCISE, ROOT, read, readAll, scratch, within } from '@exgen/testing/files';
import { expect, test } from 'vitest';

const BUNDLE = join(ROOT, 'packages/adapters/prompts/bundle.md');

test('the example adapter runs an agent away from the study, and tells its endings apart', async () => {
  const home = scratch(within('exercise', EXERCISE));
  const agent = (...command) => ({
    command: [process.execPath, join(ROOT, 'examples/coding-agent/agent.ts')],
    parameters: { command, bundle: BUNDLE, outage: 'rate limit' },
  });
  const shell = (script, ...args) => agent('sh', '-c', script, home, ...args);
  const { exgen, outcomes, folder, run } = makeStudy(
    {
      piped: shell(
        'cat > "$0/piped"; pwd > "$0/pwd"; ls -A > "$0/ls"; env > "$0/env"; cp -R "$0/exercise/." .; echo hi | tee notes',
      ),
      idle: shell('printf %s "$1" > "$0/argument"', '{prompt}'),
      fails: shell('exit 1'),
      limited: shell('echo Rate limit reached >&2; exit 1'),
      absent: agent('no-such-agent'),
    },
    { retries: 0 },
  );
  await exgen('run benchmark.yaml');
  expect(await outcomes()).toEqual({
    'a.piped.1': 'not_evaluated',
    'a.idle.1': expect.stringMatching(/^incomplete missing statement.md/),
    'a.fails.1': 'failed reported',
    'a.limited.1': 'infrastructure_error reported',
    'a.absent.1': 'infrastructure_error halt',
  });
  expect(readAll(join(run, 'attempts/a.piped.1/try-1/candidate'))).toEqual(EXERCISE);
  expect(read(home, 'piped')).toContain(`Brief: Brief a\n\n${read(BUNDLE)}`);
  expect(read(home, 'argument')).toBe(read(home, 'piped'));
  expect(read(home, 'pwd') + read(home, 'env')).not.toContain(folder);
  expect([read(home, 'ls'), existsSync(read(home, 'pwd').trim())]).toEqual(['', false]);
});
