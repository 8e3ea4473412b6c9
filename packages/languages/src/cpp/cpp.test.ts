import { tree } from '@exgen/testing/files';
import { expect, test } from 'vitest';
import { NOTHING } from '../core/suite/report.ts';
import { readSymbols, toolchainFor } from '../index.ts';
import { readCompilerErrors } from './errors.ts';
import { readBuildSettings } from './flags.ts';
import { catch2 } from './libraries/catch2.ts';
import { withIncluded } from './sources.ts';

test.for([
  ['#include "lib/catch.hpp"', 'catch2'],
  ['#include <catch2/catch_test_macros.hpp>', 'catch2'],
  ['// #include "catch.hpp"\n#include <doctest/doctest.h>', 'doctest'],
  ['#  include "gmock/gmock.h"', 'gtest'],
])('%s names %s', ([text, name]) => {
  const exercise = { settings: { language: 'cpp' }, solution: tree({}), tests: tree({ 'check.cpp': text }) };
  expect(toolchainFor(exercise).names).toEqual([name]);
});

test('tests in no known framework are an error, and no verdict', async () => {
  const exercise = {
    settings: { language: 'cpp' },
    solution: tree({}),
    tests: tree({ 'test.cpp': '#include <cassert>' }),
  };
  await expect(toolchainFor(exercise).prepare(exercise, {})).rejects.toMatchObject({ kind: 'environment' });
});

test("the exercise's own Catch2 is taken in the version that its tests include", () => {
  const files = tree({ 'a/catch.hpp': '', 'b/catch_amalgamated.hpp': '', 'b/catch_amalgamated.cpp': '' });
  expect(catch2.find(files, ['catch.hpp']).includes).toEqual(['a/catch.hpp']);
  expect(catch2.find(files, ['catch_amalgamated.hpp']).includes).toEqual([
    'b/catch_amalgamated.hpp',
    'b/catch_amalgamated.cpp',
  ]);
});

test('of a build file, only what always holds is taken', () => {
  const cmake =
    'set(CMAKE_CXX_STANDARD 17)\r\n# add_definitions(-DOLD)\r\nif(ONLINE)\r\n  add_definitions(-DONLINE)\r\nendif()\r\ntarget_compile_definitions(t PRIVATE N=3)\r\n';
  expect(readBuildSettings(tree({ 'CMakeLists.txt': cmake }))).toEqual({
    standard: '-std=gnu++17',
    definitions: ['-DN=3'],
    libraries: [],
  });
  expect(readBuildSettings(tree({ Makefile: 'FLAGS = -std=c++11 -DX\nLIBS = -lgtest -lgmp\n' }))).toEqual({
    standard: '-std=gnu++14',
    definitions: ['-DX'],
    libraries: ['-lgmp'],
  });
});

test('a source depends on what it includes, at any depth', () => {
  const files = tree({
    't.cpp': '#include "x/a.h"',
    'x/a.h': '#include <b.tpp>',
    'b.tpp': '',
    'a.cpp': '',
    'm.cpp': '#include FILE',
  });
  expect([...withIncluded(files, 't.cpp').keys()]).toEqual(['t.cpp', 'x/a.h', 'b.tpp']);
  expect(withIncluded(files, 'm.cpp').size).toBe(5);
});

test("an error in a library's template is shown where the program uses it", () => {
  const output = `/usr/include/c++/12/bits/stl_algo.h:4820:18:   required from 'void std::sort(I, I)'
./a.cpp:7:12:   required from here
/usr/include/c++/12/bits/ops.h:45:23: error: no match for 'operator<'
./a.cpp:9:3: error: 'x' was not declared
`;
  expect(
    readCompilerErrors({ ...NOTHING, code: 1, stdout: Buffer.from(output) }, '/s', (path) => path === 'a.cpp'),
  ).toEqual([
    { message: "no match for 'operator<'", file: 'a.cpp', line: 7 },
    { message: "'x' was not declared", file: 'a.cpp', line: 9 },
  ]);
});

test('a .h is read as C++ only if it is no C', async () => {
  const stack =
    'namespace n { class Stack : public Base { int top; public: Stack(int size = 8); const std::string& peek() const; }; }';
  expect((await readSymbols('a.h', stack)).declarations).toMatchObject([
    { kind: 'type', name: 'Stack', supertypes: ['Base'] },
    { kind: 'attribute', name: 'top', owner: 'Stack', visibility: 'private' },
    { kind: 'constructor', parameters: [{ name: 'size', type: 'int', optional: true }] },
    { kind: 'function', name: 'peek', type: 'string', parameters: [], visibility: 'public' },
  ]);
  // In C, empty parentheses say nothing.
  expect((await readSymbols('a.h', '/* class A { */ int f();')).declarations[0].parameters).toBeUndefined();
});
