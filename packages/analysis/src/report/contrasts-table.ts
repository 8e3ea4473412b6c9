import { count, formatInterval, formatLevel, formatP, formatPoints, type Standings } from '@exgen/protocol';
import { type Claim, describeTooFewCases, listClaims } from '../claims.ts';
import { layOut, type Table } from './table.ts';

const STANDINGS: Record<Claim['standing'], string> = { planned: 'yes', added: 'added later', unplanned: 'no' };

export function contrastsTable(summary: Standings): Table {
  const claims = listClaims(summary);
  const isMixed = claims.some(({ standing }) => standing === 'added' || standing !== claims[0]?.standing);
  const isCorrected = claims.some(({ among }) => among > 1);
  const tooFew = describeTooFewCases(summary) ?? [];
  const byReason = Map.groupBy(claims, ({ reason }) => reason);
  const reasons = [...byReason].flatMap(([reason, same]) =>
    reason ? `${same.map(({ a, b }) => `${a} minus ${b}`).join(', ')}: ${reason}` : [],
  );
  return {
    title: 'Contrasts',
    caption: [
      'The rate of A minus that of B in percentage points, paired by case. Intervals are by MOVER, and p is from the exact two-sided sign-flip test.',
      `A system is called better only when the interval excludes 0 and the ${isCorrected ? 'corrected ' : ''}p-value agrees, however any missing results had turned out.`,
      ...describeFamilies(
        claims,
        summary.studies ? 'nobody planned to compare these studies' : 'the plan named no contrast',
      ),
    ].join(' '),
    notes: [tooFew, reasons].flat(),
    textColumns: isMixed ? 4 : 3,
    ...layOut(claims, [
      ['A', ({ a }) => a],
      ['B', ({ b }) => b],
      isMixed && ['Planned', ({ standing }) => STANDINGS[standing]],
      ['Better', ({ a, better }) => (better === null ? 'unclear' : better === a ? 'A' : 'B')],
      ['Difference', ({ difference }) => formatPoints(difference)],
      [
        `${formatLevel(summary.confidence)} interval`,
        ({ low, high }) =>
          low === null || high === null
            ? formatInterval({ low, high })
            : `${formatPoints(low)} to ${formatPoints(high)}`,
      ],
      ['p', ({ p_value }) => bareP(p_value)],
      isCorrected && ['p (Holm)', ({ p_adjusted }) => bareP(p_adjusted)],
    ]),
    records: claims.map(
      ({ a, b, difference, low, high, p_value, p_adjusted, exploratory, better, finding, standing }) => ({
        system: a,
        versus: b,
        ...{ difference, low, high, p_value, p_adjusted, exploratory, better, finding, standing },
      }),
    ),
    prose: [
      ...claims.map(({ claim, evidence, reason, caveats }) =>
        [claim, evidence, reason, caveats.join(' ')].filter(Boolean).join('\n'),
      ),
      tooFew,
    ].flat(),
  };
}

function describeFamilies(claims: readonly Claim[], whyUnplanned: string): string[] {
  const [planned, other] = [false, true].map((is) => claims.find(({ exploratory }) => exploratory === is));
  const correction = ({ among }: Claim, noun: string): string =>
    among > 1 ? ` Holm's correction is over ${count(among, noun)}.` : '';
  if (planned && other)
    return [
      `The plan named some contrasts.${correction(planned, 'planned contrast')}`,
      'The others are exploratory, and corrected for every pair of systems.',
    ];
  if (planned) return [`The plan named each contrast.${correction(planned, 'contrast')}`];
  return other ? [`Exploratory: ${whyUnplanned}.${correction(other, 'contrast')}`] : [];
}

function bareP(value: number): string {
  return formatP(value)
    .replace(/^p (= )?/, '')
    .replace(' ', '');
}
