// The guardian's stdin ends when exgen does, however that happens. What is still registered then is an orphan.
import { readSync } from 'node:fs';
import { findTagged, killTagged, signalGroup, signalProcess } from './process-tree.ts';

/** To be woken for every line would cost a run of brief adapters a twentieth of its time. */
const REST_MS = 10;

const leaders = new Map<string, number>();
const chunk = Buffer.alloc(2 ** 16);
let unfinished = '';

for (let size = readSync(0, chunk); size > 0; size = readSync(0, chunk)) {
  const lines = (unfinished + chunk.toString('latin1', 0, size)).split('\n');
  unfinished = lines.pop() ?? '';
  for (const [sign, tag = '', leader] of lines.map((line) => line.split(' '))) {
    if (sign === '+') leaders.set(tag, Number(leader));
    else leaders.delete(tag);
  }
  Bun.sleepSync(REST_MS);
}

for (const [tag, leader] of leaders) {
  const members = findTagged(tag);
  if (leader > 1) signalGroup(leader, 'SIGKILL');
  for (const pid of members) signalProcess(pid, 'SIGKILL');
  await killTagged(tag);
}
