import { findNamed, systemCopy, type TestLibrary, vendoredCopy } from './library.ts';

export const catch2: TestLibrary = {
  name: 'catch2',
  header: /(^|\/)(catch2\/.*|catch(_amalgamated)?\.hpp)$/,
  sampleTest: 'TEST_CASE("one") { REQUIRE(one() == 1); }',
  shuffleArguments: (seed) => ['--order', 'rand', '--rng-seed', `${seed + 1}`],
  find(files, included) {
    const [single, header, source] = ['catch.hpp', 'catch_amalgamated.hpp', 'catch_amalgamated.cpp'].map((name) =>
      findNamed(files, name),
    );
    const isThird = included.some((path) => /catch_(?!reporter_)\w+\.hpp$/.test(path));
    if (header && source && (isThird || !single)) return vendoredCopy(files, [header, source]);
    if (single && !isThird) return vendoredCopy(files, [single]);
    const second = {
      header: 'catch2/catch.hpp',
      title: 'Catch2 2',
      cure: 'Put its catch.hpp among the tests, or install it: Debian 12 and Ubuntu 22.04 have it as "catch2".',
    };
    const third = {
      header: 'catch2/catch_all.hpp',
      versionFile: 'catch2/catch_version_macros.hpp',
      linkFlags: ['-lCatch2'],
      title: 'Catch2 3',
      cure: 'Include catch_amalgamated.hpp, and put it and its .cpp among the tests, or install it: Debian 13 and Ubuntu 24.04 have it as "catch2".',
    };
    if (included.length > 0) return systemCopy(isThird ? third : second);
    // exgen's own sample takes whichever is there.
    try {
      return systemCopy(third);
    } catch {
      return systemCopy(second);
    }
  },
};
