import { dirname, join } from 'node:path';
import { findNamed, systemCopy, type TestLibrary } from './library.ts';

/** Its repository, or its fused sources. */
const OWN_FILE = /(^|\/)(google(test|mock)[^/]*|gtest[-\d.]*|gmock)\//;
const LARGEST_SEED = 99_999;

export const gtest: TestLibrary = {
  name: 'gtest',
  header: /^g(test|mock)\/.*\.h$/,
  sampleTest: 'TEST(Sample, One) { EXPECT_EQ(one(), 1); }',
  shuffleArguments: (seed) => ['--gtest_shuffle', `--gtest_random_seed=${(seed % LARGEST_SEED) + 1}`],
  find(files, included) {
    const mocks = included.some((path) => path.startsWith('gmock/'));
    const vendored = new Map([...files].filter(([path]) => OWN_FILE.test(path) && /\.(h|cc)$/.test(path)));
    const [header, ...sources] = ['gtest.h', 'gtest-all.cc', ...(mocks ? ['gmock-all.cc'] : [])].map((name) =>
      findNamed(vendored, name),
    );
    if (header && sources.every((path) => path !== undefined)) {
      const folders = sources.map((path) => dirname(dirname(path))).flatMap((root) => [root, join(root, 'include')]);
      return { vendored, includes: [header, ...sources], folders, linkFlags: [] };
    }
    const name = mocks ? 'gmock' : 'gtest';
    return systemCopy({
      header: `${name}/${name}.h`,
      linkFlags: [...(mocks ? ['-lgmock'] : []), '-lgtest'],
      title: mocks ? 'GoogleMock' : 'GoogleTest',
      cure: `Install it, for instance with "sudo apt-get install lib${name}-dev".`,
    });
  },
};
