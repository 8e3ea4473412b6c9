import { findNamed, systemCopy, type TestLibrary, vendoredCopy } from './library.ts';

export const doctest: TestLibrary = {
  name: 'doctest',
  header: /(^|\/)doctest\.h(pp)?$/,
  sampleTest: 'TEST_CASE("one") { CHECK(one() == 1); }',
  shuffleArguments: (seed) => ['--order-by=rand', `--rand-seed=${seed + 1}`],
  find(files) {
    const header = findNamed(files, 'doctest.h') ?? findNamed(files, 'doctest.hpp');
    const cure = 'Put doctest.h among the tests, or install it, for instance with "sudo apt-get install doctest-dev".';
    return header ? vendoredCopy(files, [header]) : systemCopy({ header: 'doctest/doctest.h', title: 'doctest', cure });
  },
};
