import { defineLanguage } from '../language.ts';
import { calls } from './calls.ts';
import { CC, nativeCommands } from './compiler.ts';
import { syntax } from './syntax/index.ts';
import { unity } from './unity.ts';

export const c = defineLanguage({
  id: 'c',
  name: 'C',
  similarTo: ['cpp'],
  extensions: ['.c'],
  headers: ['.h'],
  startsAtMain: true,
  program: nativeCommands(CC, 'gnu17'),
  frameworks: [unity],
  testGuide:
    'Unity\'s common assertions, in `test_*.c`, with `#include "unity.h"` and no makefile. Tests include the program\'s header, and are linked with its sources. C17',
  syntax,
  calls,
});
