import type { Command } from 'commander';
import { repeated } from './options.ts';

const PASSPHRASE = '--passphrase-env <name>';

export function withReaderOptions(command: Command): Command {
  return command
    .option('--recipient <key>', 'encrypt for this age recipient (age1...); may be repeated', repeated)
    .option('--recipients-file <file>', 'encrypt for each recipient in this file; may be repeated', repeated)
    .option(PASSPHRASE, 'encrypt with the passphrase in this variable');
}

export function withKeyOptions(command: Command): Command {
  return command
    .option('--identity <file>', 'decrypt with this age identity file; may be repeated', repeated)
    .option(PASSPHRASE, 'decrypt with the passphrase in this variable');
}
