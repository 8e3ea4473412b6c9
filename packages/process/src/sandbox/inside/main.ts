// The supervisor: the first program in a sandbox. It takes commands from exgen, one at a time, until its stdin ends.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { call, exec, reset, stopAll, useIdleClock } from './launch.ts';
import { type Command, type Finished, HEARTBEAT_MS, type Reply, type Setup } from './messages.ts';
import { HAS_PROC, ownPeakBytes } from './processes.ts';
import { getFile, putFiles } from './workspace.ts';

/** After a flood of output its own size would hide the peaks of later programs, so exgen starts a new one. */
const GROWN_BYTES = 128 * 2 ** 20;

// It mostly waits for the kernel, so compiling its code would cost more than it saves.
Bun.unsafe.setJITPolicy(30);

const setup: Setup = JSON.parse(process.argv[2] ?? '');

async function handle(command: Command): Promise<Finished | string | null> {
  switch (command.op) {
    case 'reset':
      if (HAS_PROC && ownPeakBytes() > GROWN_BYTES) throw new Error('The supervisor has grown.');
      await reset(setup);
      return null;
    case 'idle-clock':
      return (await useIdleClock(setup)) ? 'installed' : null;
    case 'put':
      putFiles(setup.root, command.files, command.areExecutable);
      return null;
    case 'get':
      return getFile(setup.root, command.path);
    case 'exec':
      return exec(setup, command.program, Buffer.from(command.stdin, 'base64'), command.allowance);
    case 'call': {
      putFiles(setup.root, command.files);
      const outputFile = command.result && join(setup.root, command.result);
      const finished = await call(setup, command.server, command.message, command.allowance, outputFile);
      return { ...finished, result: command.result && !finished.excess ? getFile(setup.root, command.result) : null };
    }
  }
}

// process.stdout would load Node's streams, which slows the start of every sandbox.
const replies = Bun.stdout.writer();

async function say(reply: Reply): Promise<void> {
  try {
    await Promise.all([replies.write(`${JSON.stringify(reply)}\n`), replies.flush()]);
  } catch {
    // exgen has ended, and so will stdin.
  }
}

setInterval(() => say({ heartbeat: true }), HEARTBEAT_MS);

// Reading goes on while a command runs, so that the end of stdin is seen at once.
for await (const line of console) {
  if (line === '') continue;
  handle(JSON.parse(line)).then(
    (value) => say({ value }),
    (error: Error) => say({ error: error.message }),
  );
}

await stopAll(setup);
if (!setup.confined) rmSync(setup.root, { recursive: true, force: true });
process.exit(0);
