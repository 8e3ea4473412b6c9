import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The packages that come with exgen, for programs in the sandbox to load. */
export const OWN = {
  get jest(): string {
    return fileURLToPath(import.meta.resolve('jest/package.json'));
  },
  get expect(): string {
    return dirname(fileURLToPath(import.meta.resolve('expect/package.json')));
  },
  get sucrase(): string {
    return fileURLToPath(import.meta.resolve('sucrase'));
  },
  /** The outermost `node_modules` around them, which has all that they need in any layout. */
  get folder(): string {
    return join(OWN.jest.split('/node_modules/')[0] ?? '', 'node_modules');
  },
};
