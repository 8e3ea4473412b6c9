const WELL_KNOWN =
  /^((boost|CUnit|criterion|gtest|catch2|curl|openssl|Eigen|SDL2)\/|(gmp|gmpxx|check|cmocka|sqlite3|zlib|ncurses|curses|glib)\.h)/;

/** Tells a real library that is not installed from an include that is simply wrong. */
export function absentLibrary(message: string): string | undefined {
  const header = /(\S+): No such file or directory|'(\S+)' file not found/.exec(message)?.slice(1).find(Boolean);
  const library = /cannot find (-l\w+|lib\w+san\S*)/.exec(message)?.[1];
  if (library)
    return `The exercise links with ${library}, which is not installed. Install that library for the system's compiler.`;
  if (!header || !WELL_KNOWN.test(header)) return undefined;
  return `The exercise includes ${header}, which is not installed. Install that library for the system's compiler.`;
}
