import type { EvaluatorResponse, Finding, Location } from '@exgen/protocol';
import { indent, paint, print } from './terminal.ts';

export const COLOURS = { pass: 'green', fail: 'red', warn: 'yellow', skip: 'dim' } as const;

export function printChecks({ message, checks }: EvaluatorResponse): void {
  if (message) print(indent(message, 2));
  for (const { id, status, message, findings } of checks ?? []) {
    print(' ', paint.stdout(COLOURS[status], status), `${id}${message ? `: ${message}` : ''}`);
    for (const finding of findings ?? []) {
      print(indent(formatFinding({ ...finding, diff: null }), 7));
      for (const line of finding.diff?.split('\n') ?? [])
        print(' '.repeat(8), paint.stdout(line.startsWith('+') ? 'green' : line.startsWith('-') ? 'red' : 'dim', line));
    }
  }
}

export function formatFinding({ file, line, message, related, diff }: Finding): string {
  const place = file ? `${formatPlace({ file, line })}: ` : '';
  const more = [...(related ?? []).map((other) => `see ${formatPlace(other)}`), ...(diff?.split('\n') ?? [])];
  return [`${place}${message.replace(/\n+/g, '\n  ')}`, ...more].join('\n  ');
}

function formatPlace({ file, line }: Location): string {
  return line ? `${file}:${line}` : file;
}
