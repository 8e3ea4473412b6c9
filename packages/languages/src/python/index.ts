import { defineLanguage } from '../language.ts';
import { calls } from './calls.ts';
import { functionTests } from './hidden-tests.ts';
import { pythonProgram } from './program.ts';
import { pytest } from './pytest.ts';
import { syntax } from './syntax/index.ts';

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
  syntax,
  calls,
  functionTests,
});
