import { nativeCommands } from '../c/compiler.ts';
import { defineLanguage } from '../language.ts';
import { calls } from './calls.ts';
import { CXX } from './compiler.ts';
import { frameworkFor } from './framework.ts';
import { catch2 } from './libraries/catch2.ts';
import { doctest } from './libraries/doctest.ts';
import { gtest } from './libraries/gtest.ts';
import { EXTENSIONS, HEADERS } from './sources.ts';
import { syntax } from './syntax/index.ts';

export const cpp = defineLanguage({
  id: 'cpp',
  name: 'C++',
  aliases: ['c++'],
  fenceTags: ['cc', 'cxx'],
  similarTo: ['c'],
  extensions: EXTENSIONS,
  headers: HEADERS,
  startsAtMain: true,
  program: { ...nativeCommands(CXX, 'gnu++2b'), crash: { outOfMemory: /std::bad_alloc/ } },
  frameworks: [catch2, doctest, gtest].map(frameworkFor),
  testGuide:
    "doctest (`#include <doctest/doctest.h>`) or GoogleTest (`<gtest/gtest.h>`), in `*_test.cpp`, with no `main` and no build file. Catch2 runs too, but its header differs between machines. Tests include the program's header, and are linked with its sources. C++20",
  syntax,
  calls,
});
