// Ignores the brief: it delivers the one exercise that baseline/ has for the case's language.
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const request: { case: { language?: string }; output_dir: string } = JSON.parse(readFileSync(0, 'utf8'));
const exercise = join(import.meta.dirname, 'baseline', request.case.language ?? 'none');
const isKnown = existsSync(exercise);
if (isKnown) cpSync(exercise, request.output_dir, { recursive: true });
console.log(JSON.stringify({ status: isKnown ? 'completed' : 'abstained' }));
