import { nativeCommands } from '../c/compiler.ts';
import { defineLanguage } from '../language.ts';

export const cpp = defineLanguage({
  id: 'cpp',
  name: 'C++',
  aliases: ['c++'],
  fenceTags: ['cc', 'cxx'],
  similarTo: ['c'],
  extensions: ['.cc', '.cpp', '.cxx', '.c++', '.C'],
  headers: ['.hh', '.hpp'],
  startsAtMain: true,
  program: { ...nativeCommands({ name: 'c++', package: 'g++' }, 'gnu++2b'), crash: { outOfMemory: /std::bad_alloc/ } },
});
