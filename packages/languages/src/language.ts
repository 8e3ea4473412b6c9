import type { FunctionTests } from './core/hidden-tests/judges.ts';
import type { ProgramRunner } from './core/io/program.ts';
import { type Commands, commandRunner } from './core/io/program.ts';
import type { CallDriver } from './core/probe/driver.ts';
import type { ReplayDriver } from './core/replay/driver.ts';
import type { Framework } from './core/suite/framework.ts';
import type { LanguageSyntax } from './core/syntax/syntax.ts';

/** All that differs by language. `id`, `extensions` and `program` give io tests. Each other member adds to that. */
interface LanguageDefinition {
  /** As `language` is written in exercise.json and in datasets. */
  id: string;
  /** Of source files, with the dot. The usual one comes first. */
  extensions: readonly [string, ...string[]];
  /** How to build and run a whole program: as command lines, or by a runner of its own. */
  program: Commands | ProgramRunner;

  /** In messages. Default: the id. */
  name?: string;
  /** Other names for it, in lower case and without a version. */
  aliases?: readonly string[];
  /** Further names that it has only on a code fence. */
  fenceTags?: readonly string[];
  /** The ids of languages so like it that a code fence with their name may contain a program in this one. */
  similarTo?: readonly string[];
  /** The extensions of files that sources include, and that do not show the language of a program. */
  headers?: readonly string[];
  /** The id of its grammar in Shiki, which colours code on the site. Default: the id. */
  highlighter?: string;
  /** Scopes of that grammar which are to be coloured as keywords, though it calls them operators. */
  keywordScopes?: readonly string[];
  /** The file for a program that comes as bare code. Default: `main`, with the usual extension. */
  mainFile?: string;
  /** In place of `mainFile`, where the code decides what its file must be called. */
  fileFor?(code: string): Promise<string | undefined>;
  /** A program takes some hundred milliseconds to start, so the search for witnesses tries fewer inputs on stdin. */
  startsSlowly?: boolean;
  /** Every program defines a function `main`. */
  startsAtMain?: boolean;
  /** Matches a source that states its own encoding, and so must not be converted to UTF-8. */
  encodingDeclaration?: RegExp;

  /** Test frameworks, the usual one first. */
  frameworks?: readonly Framework[];
  /** Tells a model how to write tests in those, and how they reach the code. One line of Markdown. */
  testGuide?: string;
  /** Whether a file is named as its tests usually are. Default: as the usual framework has it. */
  isTestFile?(path: string): boolean;
  /** For the checks that read or change source. */
  syntax?: LanguageSyntax;
  /** For the probe to call functions and methods. It needs `syntax` and a framework. */
  calls?: CallDriver;
  /** For the search for witnesses by calls. Without it, only io tests are searched. */
  replay?: ReplayDriver;
  /** For datasets whose tests call a function or assert. */
  functionTests?: FunctionTests;
}

type Defaulted =
  'name' | 'aliases' | 'fenceTags' | 'similarTo' | 'headers' | 'highlighter' | 'mainFile' | 'frameworks' | 'isTestFile';

export type Language = Omit<LanguageDefinition, 'program'> &
  Required<Pick<LanguageDefinition, Defaulted>> & { program: ProgramRunner };

export function defineLanguage(definition: LanguageDefinition): Language {
  const { id, extensions, program, syntax, frameworks = [] } = definition;
  return {
    name: id,
    aliases: [],
    fenceTags: [],
    similarTo: [],
    headers: [],
    highlighter: id,
    mainFile: `main${extensions[0]}`,
    isTestFile: (path) => frameworks[0]?.isTestFile(path) ?? false,
    ...definition,
    frameworks,
    program: 'run' in program ? commandRunner(program, extensions, syntax) : program,
  };
}
