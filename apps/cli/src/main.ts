#!/usr/bin/env -S bun --no-env-file --config=/dev/null
import { failure } from './exit.ts';
import { createProgram } from './program.ts';

// A reader such as `head` may leave early, and a closed terminal must not keep a run from being recorded.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

try {
  await createProgram().parseAsync();
} catch (error) {
  process.exitCode = await failure(error);
}
