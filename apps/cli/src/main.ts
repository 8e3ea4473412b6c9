#!/usr/bin/env -S bun --no-env-file --config=/dev/null
import { failure, watchOutput } from './exit.ts';
import { createProgram } from './program.ts';

// Most of a command's code runs too briefly to repay its compilation, which takes a core from the sandboxes.
Bun.unsafe.setJITPolicy(5);
watchOutput();
try {
  await createProgram().parseAsync();
} catch (error) {
  process.exitCode = await failure(error);
}
