// Reads one request from stdin, writes a candidate to its output_dir, and prints one response.
import { cpSync, readFileSync } from 'node:fs';

const request: { case: { brief: string }; output_dir: string } = JSON.parse(readFileSync(0, 'utf8'));
console.error(`brief: ${request.case.brief}`);
cpSync('exercise', request.output_dir, { recursive: true });
console.log(JSON.stringify({ status: 'completed', usage: { model_calls: 0 } }));
