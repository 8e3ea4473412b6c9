import type { ReleaseManifest } from '@exgen/protocol';
import { print } from '../terminal.ts';

/** Names each condition of a confirmatory release that is not met. */
export function printKind(
  { kind, unmet = [], registration }: Pick<ReleaseManifest, 'kind' | 'unmet' | 'registration'>,
  isLodged = false,
): void {
  if (kind === 'confirmatory') print('It is a confirmatory release.');
  if (isLodged) print('Its registration is the one that you gave. Only whoever kept that copy can say since when.');
  else if (kind === 'confirmatory')
    print(
      `That it was registered at ${registration?.registered_at} rests on its authors' clock.`,
      'Hold it against the copy that they lodged: exgen release verify DIR --registration FILE',
    );
  if (kind !== 'exploratory' || unmet.length === 0) return;
  print('It is an exploratory release. These conditions of a confirmatory one are not met:');
  for (const { condition, message } of unmet) print(`  ${condition}: ${message}`);
}
