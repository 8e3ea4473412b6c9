import type { EvaluatorResponse, Finding } from '@exgen/protocol';
import { indent, paint, print } from '../terminal.ts';

const COLOURS = { pass: 'green', fail: 'red', warn: 'yellow', skip: 'dim' } as const;

export function printChecks({ message, checks }: EvaluatorResponse): void {
  if (message) print(indent(message, 2));
  for (const { id, status, message, findings } of checks ?? []) {
    print(' ', paint.stdout(COLOURS[status], status), `${id}${message ? `: ${message}` : ''}`);
    for (const finding of findings ?? []) print(indent(formatFinding(finding), 7));
  }
}

export function formatFinding({ file, line, message }: Finding): string {
  const place = file ? `${file}${line ? `:${line}` : ''}: ` : '';
  return `${place}${message.replace(/\n+/g, '\n  ')}`;
}
