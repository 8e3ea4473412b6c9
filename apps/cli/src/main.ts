#!/usr/bin/env -S bun --no-env-file --config=/dev/null
import { failure, watchOutput } from './exit.ts';
import { createProgram } from './program.ts';

watchOutput();
try {
  await createProgram().parseAsync();
} catch (error) {
  process.exitCode = await failure(error);
}
