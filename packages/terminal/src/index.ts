export { COLOURS, formatFinding, printChecks } from './checks.ts';
export { answer, indent, note, paint, plain, print, printCsv, printJson, printTable, warn } from './terminal.ts';
