import { join } from 'node:path';
import { dataDriver } from '../core/probe/driver.ts';
import { defineLanguage } from '../language.ts';
import { importsOfTests } from './early-imports.ts';
import { functionTests } from './hidden-tests.ts';
import { RUNNER_FOLDER } from './interpreter.ts';
import { pythonProgram } from './program.ts';
import { CALL_RUNNER, pytest } from './pytest.ts';
import { isModule, isTestCode, replay } from './replay/driver.ts';
import { syntax } from './syntax/index.ts';

const callDriver = dataDriver({
  runner: [CALL_RUNNER, join(RUNNER_FOLDER, 'call_runner.py')],
  isTest: isTestCode,
  isModule,
});

export const python = defineLanguage({
  id: 'python',
  name: 'Python',
  aliases: ['py'],
  fenceTags: ['pypy'],
  extensions: ['.py'],
  keywordScopes: ['keyword.operator.logical.python'],
  encodingDeclaration: /^(.*\n)?[ \t]*#.*coding[:=]/,
  program: pythonProgram,
  frameworks: [pytest],
  testGuide: 'pytest, in `test_*.py`, as in `from shop import total`',
  syntax,
  calls: {
    framework: 'pytest',
    usesMount: true,
    construct: (type) => `${type}()`,
    ...callDriver,
    tests: (own) => new Map([...callDriver.tests(own), ...importsOfTests(own)]),
  },
  replay,
  functionTests,
});
