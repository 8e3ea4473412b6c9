// The guardian's stdin ends when exgen does, however that happens. What is still registered then is an orphan.
import { findTagged, killTagged, signalGroup, signalProcess } from './process-tree.ts';

/** To be woken for every line would cost a run of brief adapters a twentieth of its time. */
const REST_MS = 10;

const leaders = new Map<string, number>();
const deadlines = new Map<string, Timer>();
let unfinished = '';

for await (const chunk of Bun.stdin.stream()) {
  const lines = (unfinished + Buffer.from(chunk).toString('latin1')).split('\n');
  unfinished = lines.pop() ?? '';
  for (const [sign, tag = '', value] of lines.map((line) => line.split(' '))) {
    if (sign === '+') leaders.set(tag, Number(value));
    else {
      clearTimeout(deadlines.get(tag));
      deadlines.delete(tag);
      if (sign === '@') deadlines.set(tag, setTimeout(() => kill(tag), Number(value)).unref());
      else leaders.delete(tag);
    }
  }
  Bun.sleepSync(REST_MS);
}

for (const tag of leaders.keys()) await kill(tag);

async function kill(tag: string): Promise<void> {
  const [members, leader = 0] = [findTagged(tag), leaders.get(tag)];
  deadlines.delete(tag);
  if (leader > 1) signalGroup(leader, 'SIGKILL');
  for (const pid of members) signalProcess(pid, 'SIGKILL');
  await killTagged(tag);
}
