import { extname, join } from 'node:path';
import { type CallDriver, dataDriver } from '../core/probe/driver.ts';
import { bunTest } from './bun-test.ts';
import { syntax } from './syntax/index.ts';

export const calls: CallDriver = {
  framework: 'bun',
  ...dataDriver({
    runner: ['exgen-calls.test.ts', join(import.meta.dirname, 'runner/calls.ts')],
    isTest: bunTest.isTestFile,
    isModule: (path) => extname(path) in syntax.grammars && !/\.(config|d)\.\w+$/.test(path),
  }),
};
