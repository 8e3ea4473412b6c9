import type { WatchListener } from '@exgen/checks';
import { count, listSome } from '@exgen/protocol';
import { note, paint, print, printJson } from '@exgen/terminal';
import { failure } from '../exit.ts';
import { printChecked, printTotals } from './checked.ts';

const WAITING = 'Waiting for a save. Press Ctrl-C to stop.';

/** With `json`, stdout has one line for each round that ends. */
export function watchPrinter({ json, verbose }: { json: boolean; verbose?: boolean }): WatchListener {
  let amount = 0;
  return {
    onStart(paths, isAgain) {
      amount = paths.length;
      const time = new Date().toTimeString().slice(0, 8);
      const what = isAgain ? listSome(paths, 3) : count(amount, 'exercise');
      if (amount > 0) note(paint.stderr('dim', `${isAgain ? '\n' : ''}${time} Checking ${what}`));
    },
    onChecked(exercise) {
      if (!json) printChecked(exercise, verbose ? 'all' : amount === 1 ? 'checks' : 'faults');
    },
    onEnd({ checked, removed, all }) {
      if (json) printJson(JSON.stringify({ exercises: checked, removed }));
      else {
        for (const path of removed) print(paint.stdout('dim', 'removed '), path);
        printTotals(all);
        const earlier = all.filter((each) => each.verdict !== 'accepted' && !checked.includes(each));
        if (earlier.length > 0) print(`Still not accepted: ${listSome(earlier.map(({ path }) => path))}.`);
      }
      note(paint.stderr('dim', WAITING));
    },
    onNote: note,
    async onError(error) {
      await failure(error);
      note(paint.stderr('dim', WAITING));
    },
  };
}
