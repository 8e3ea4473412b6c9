import { basename } from 'node:path';
import { parentFolders, type Tree, textOf } from '@exgen/files';
import { MAKEFILES } from '../c/build.ts';
import { isHeader } from './sources.ts';

const DEFAULT_STANDARD = '20';
/** The recorder, and today's frameworks, need more. */
const TOO_OLD = ['98', '03', '0x', '11'];

/** What an exercise's CMakeLists.txt or makefile says. Neither is run. */
interface BuildSettings {
  standard: string;
  definitions: string[];
  libraries: string[];
}

export function readBuildSettings(files: Tree): BuildSettings {
  const named = (names: readonly string[]): string =>
    [...files.keys()]
      .filter((path) => names.includes(basename(path)))
      .map((path) => textOf(files, path).replace(/#.*/g, ''))
      .join('\n');
  const cmake = unconditional(named(['CMakeLists.txt']), /^\s*if\s*\(/i, /^\s*endif\s*\(/i);
  const make = unconditional(named(MAKEFILES), /^\s*ifn?(eq|def)\b/, /^\s*endif\b/);
  const stated = /(?:CXX_STANDARD\s+|cxx_std_|-std=(?:c|gnu)\+\+)(\d[\da-z])\b/.exec(`${cmake}\n${make}`)?.[1];
  const listed = [...cmake.matchAll(/(?:add_compile_definitions\s*\(|target_compile_definitions\s*\(\s*\S+)([^)]*)/gi)]
    .flatMap(([, words = '']) => words.split(/\s+/))
    .filter((word) => /^(?!(PRIVATE|PUBLIC|INTERFACE)$)\w+(=\w+)?$/.test(word));
  return {
    standard: `-std=gnu++${TOO_OLD.includes(stated ?? '') ? '14' : (stated ?? DEFAULT_STANDARD)}`,
    definitions: [
      ...listed.map((word) => `-D${word}`),
      ...(`${cmake}\n${make}`.match(/(?<=[\s=("])-D(?!CMAKE_)\w+(=\w+)?(?=[\s)"]|$)/g) ?? []),
    ],
    libraries: make.match(/(?<=[\s=])-l(?!g(test|mock)|Catch2)[a-zA-Z][\w+-]+/g) ?? [],
  };
}

/** Every folder above a header. With -iquote, one that is called string.h does not hide the system's. */
export function includeFlags(paths: Iterable<string>): string[] {
  const folders = new Set(['.', ...[...paths].filter(isHeader).flatMap(parentFolders)]);
  return [...folders].flatMap((folder) => ['-iquote', `./${folder}`, '-idirafter', `./${folder}`]);
}

function unconditional(text: string, opens: RegExp, closes: RegExp): string {
  let depth = 0;
  const lines = text.split('\n').filter((line) => {
    depth += Number(opens.test(line)) - Number(closes.test(line));
    return depth <= 0;
  });
  return lines.join('\n');
}
