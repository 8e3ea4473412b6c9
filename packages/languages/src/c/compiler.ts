import { dirname } from 'node:path';
import type { Commands } from '../core/io/program.ts';
import type { ToolRequirement } from '../core/machine/host-tools.ts';

export const CC: ToolRequirement = { name: 'cc', package: 'gcc' };
export const MAKE: ToolRequirement = { name: 'make' };
export const LIBRARIES = ['-lm', '-pthread'];

const WELL_KNOWN =
  /^((boost|CUnit|criterion|gtest|catch2|curl|openssl|Eigen|SDL2)\/|(gmp|gmpxx|check|cmocka|sqlite3|zlib|ncurses|curses|glib)\.h)/;

const NEWER_STANDARD = /^(format|print|expected|generator|flat_(map|set)|mdspan|stacktrace|stdfloat|spanstream)$/;

/** Tells a real library that is not installed from an include that is simply wrong. */
export function absentLibrary(message: string): string | undefined {
  const header = /(\S+): No such file or directory|'(\S+)' file not found/.exec(message)?.slice(1).find(Boolean);
  const library = /cannot find (-l\w+|lib\w+san\S*)/.exec(message)?.[1];
  if (library)
    return `The exercise links with ${library}, which is not installed. Install that library for the system's compiler.`;
  if (header && NEWER_STANDARD.test(header))
    return `The exercise includes <${header}>, which this compiler's standard library lacks. Install a newer compiler.`;
  if (!header || !WELL_KNOWN.test(header)) return undefined;
  return `The exercise includes ${header}, which is not installed. Install that library for the system's compiler.`;
}

/** How to build and run a program with a compiler that takes the options of GCC. */
export function nativeCommands(compiler: ToolRequirement, standard: string): Commands {
  const optimising = [compiler.name, '-O2', `-std=${standard}`];
  return {
    tools: [compiler],
    linksAllSources: true,
    keepsOutput: true,
    build: ({ files, sources, output }) => [
      ...optimising,
      ...includeFlags(files),
      ...sources,
      '-o',
      output,
      ...LIBRARIES,
    ],
    // Not AddressSanitizer, which reserves more memory than the sandbox of io tests allows.
    sanitizerFlags: [
      ...['-O0', '-fsanitize=undefined,float-cast-overflow', '-fsanitize-undefined-trap-on-error'],
      ...['-fstack-protector-all', '-D_GLIBCXX_ASSERTIONS', '-ftrivial-auto-var-init=pattern'],
    ],
    run: ({ output }) => [output],
    sample: '#include <stdio.h>\nint main(void) { puts("1"); }\n',
    absentPackage: absentLibrary,
  };
}

/** With -iquote, a header of the exercise that is called string.h does not hide the system's. */
export function includeFlags(paths: Iterable<string>): string[] {
  const folders = new Set(['.', ...[...paths].filter((path) => /\.h(h|pp)?$/.test(path)).map((path) => dirname(path))]);
  return [...folders].flatMap((folder) => ['-iquote', `./${folder}`, '-idirafter', `./${folder}`]);
}
