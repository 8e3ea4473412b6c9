import { basename, join } from 'node:path';
import { type CallDriver, dataDriver } from '../core/probe/driver.ts';
import { RUNNER_FOLDER } from './interpreter.ts';
import { pytest } from './pytest.ts';

export const calls: CallDriver = {
  framework: 'pytest',
  usesMount: true,
  construct: (type) => `${type}()`,
  ...dataDriver({
    runner: ['test_exgen_calls.py', join(RUNNER_FOLDER, 'call_runner.py')],
    isTest: (path) => pytest.isTestFile(path) || basename(path) === 'conftest.py',
    isModule: (path) => path.endsWith('.py') && !['setup.py', '__main__.py'].includes(basename(path)),
  }),
};
