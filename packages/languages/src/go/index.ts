import { defineLanguage } from '../language.ts';
import { goTest } from './go-test.ts';
import { program } from './program.ts';
import { syntax } from './syntax/index.ts';

export const go = defineLanguage({
  id: 'go',
  name: 'Go',
  aliases: ['golang'],
  extensions: ['.go'],
  startsAtMain: true,
  program,
  frameworks: [goTest],
  testGuide: 'Package `testing`, in `*_test.go`, in the package of the code',
  syntax,
});
