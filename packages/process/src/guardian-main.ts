// The guardian's stdin ends when exgen does, however that happens. What is still registered then is an orphan.
import { findTagged, killTagged, signalGroup, signalProcess } from './process-tree.ts';

const leaders = new Map<string, number>();

for await (const line of console) {
  const [sign, tag = '', leader] = line.split(' ');
  if (sign === '+') leaders.set(tag, Number(leader));
  else leaders.delete(tag);
}

for (const [tag, leader] of leaders) {
  const members = findTagged(tag);
  if (leader > 1) signalGroup(leader, 'SIGKILL');
  for (const pid of members) signalProcess(pid, 'SIGKILL');
  await killTagged(tag);
}
