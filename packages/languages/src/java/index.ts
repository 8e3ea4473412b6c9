import { findEntryPoint } from '../core/syntax/parse.ts';
import { defineLanguage } from '../language.ts';
import { calls } from './calls.ts';
import { junit } from './junit.ts';
import { javaProgram } from './program.ts';
import { replay } from './replay/driver.ts';
import { syntax } from './syntax/index.ts';

export const java = defineLanguage({
  id: 'java',
  name: 'Java',
  extensions: ['.java'],
  mainFile: 'Main.java',
  // A public class must be in a file of its name.
  async fileFor(code) {
    const type = (await findEntryPoint(syntax, 'Main.java', code))?.split('$')[0];
    return type ? `${type}.java` : undefined;
  },
  startsAtMain: true,
  startsSlowly: true,
  program: javaProgram,
  frameworks: [junit],
  testGuide:
    'JUnit 5, in `*Test.java`, in the package of the code, with no build file. Java 17. A program that reads stdin is `Main.java`',
  isTestFile: (path) => /(^|\/)(Test[^/]*|[^/]*Tests?)\.java$/.test(path),
  syntax,
  calls,
  replay,
});
