// Usage: (run | compile) FILE ARGUMENTS... Bun runs all code in strict mode. Node does not, for a file that is no module.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, resolve } from 'node:path';
import { compileFunction, constants } from 'node:vm';

const [, action, path = ''] = process.argv.splice(1, 3, resolve(process.argv[3] ?? ''));
const file = resolve(path);

const module = { id: '.', filename: file, exports: {} };
const require = createRequire(file);
Object.defineProperty(require, 'main', { value: module });
const scope = { exports: module.exports, require, module, __filename: file, __dirname: dirname(file) };
const options = { filename: file, importModuleDynamically: constants.USE_MAIN_CONTEXT_DEFAULT_LOADER };
const script = compileFunction(readFileSync(file, 'utf8').replace(/^#!.*/, ''), Object.keys(scope), options);
if (action === 'run') script.apply(module.exports, Object.values(scope));
