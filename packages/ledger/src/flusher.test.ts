import { expect, test } from 'vitest';
import { Flusher } from './flusher.ts';

/** A disk whose fsyncs end when the test says so. */
function slowDisk() {
  const syncs = [];
  const flusher = new Flusher((path) => new Promise((resolve, reject) => syncs.push({ path, resolve, reject })));
  return { syncs, flusher };
}
const turn = () => new Promise(setImmediate);

test('what is written during an fsync waits for the next, which all such callers share', async () => {
  const { syncs, flusher } = slowDisk();
  const settled = [];
  const ask = (name, path) => flusher.flush(path).then(() => settled.push(name));
  ask('first', 'log');
  await turn();
  ask('second', 'log');
  ask('other', 'folder');
  await turn();
  ask('third', 'log');
  await turn();
  expect(syncs.map(({ path }) => path)).toEqual(['log', 'folder']);
  syncs[0].resolve();
  await turn();
  expect(settled).toEqual(['first']);
  syncs[2].resolve();
  await turn();
  expect([settled, syncs.length]).toEqual([['first', 'second', 'third'], 3]);
});

test('after a failed fsync, nothing of that file is taken to be on the disk', async () => {
  const { syncs, flusher } = slowDisk();
  const first = flusher.flush('log');
  await turn();
  syncs[0].reject(new Error('EIO'));
  await expect(first).rejects.toThrow('EIO');
  await expect(flusher.flush('log')).rejects.toThrow('EIO');
});
