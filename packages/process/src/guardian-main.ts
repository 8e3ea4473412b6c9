// The guardian's stdin ends when exgen does, however that happens. What is still registered then is an orphan.
import { findTagged, killTagged, signalGroup, signalProcess } from './process-tree.ts';

/** To be woken for every line would cost a run of brief adapters a twentieth of its time. */
const REST_MS = 10;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

const leaders = new Map<string, number>();
/** By sign and tag. */
const deadlines = new Map<string, Timer>();
let unfinished = '';

for await (const chunk of Bun.stdin.stream()) {
  const lines = (unfinished + Buffer.from(chunk).toString('latin1')).split('\n');
  unfinished = lines.pop() ?? '';
  for (const [sign = '', tag = '', value] of lines.map((line) => line.split(' '))) {
    if (sign === '+') leaders.set(tag, Number(value));
    else if (sign === '-') forget(tag);
    else {
      clearTimeout(deadlines.get(sign + tag));
      deadlines.set(sign + tag, setTimeout(() => kill(tag), Math.min(Number(value), LONGEST_TIMER_MS)).unref());
    }
  }
  Bun.sleepSync(REST_MS);
}

for (const tag of leaders.keys()) await kill(tag);

function forget(tag: string): void {
  leaders.delete(tag);
  for (const key of [`@${tag}`, `!${tag}`]) {
    clearTimeout(deadlines.get(key));
    deadlines.delete(key);
  }
}

async function kill(tag: string): Promise<void> {
  const [members, leader = 0] = [findTagged(tag), leaders.get(tag)];
  if (leader > 1) signalGroup(leader, 'SIGKILL');
  for (const pid of members) signalProcess(pid, 'SIGKILL');
  await killTagged(tag);
}
