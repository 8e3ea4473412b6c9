import { c } from './c/index.ts';
import { cpp } from './cpp/index.ts';
import { go } from './go/index.ts';
import { java } from './java/index.ts';
import { javascript } from './javascript/index.ts';
import type { Language } from './language.ts';
import { python } from './python/index.ts';
import { rust } from './rust/index.ts';
import { typescript } from './typescript/index.ts';

/** Where a program has sources in two of them, as C++ may come with C, it is in the earlier one. */
export const LANGUAGES: readonly Language[] = [cpp, c, java, python, typescript, javascript, go, rust];

/** Of a solution whose dataset and reply name no language. */
export const DEFAULT_LANGUAGE = python;
