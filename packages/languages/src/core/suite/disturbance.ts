import { LANGUAGES } from '../../list.ts';

const KILLED = /was killed by SIG(KILL|TERM)|exited with code 143/;

/**
 * Whether it reads as if another program had ended ours, or a tool had got no memory to start. A program can bring
 * these about too, so they are a reason to run it again, and no more.
 */
export function mayBeDisturbed(message = ''): boolean {
  return KILLED.test(message) || LANGUAGES.some(({ program }) => program.crash?.cannotStart?.test(message));
}
