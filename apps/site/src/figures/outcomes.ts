import type { Outcome, SystemSummary } from '@exgen/protocol';
import { outcomeTone, TONE_MEANINGS, type Tone } from '../view/outcomes.ts';
import { COLOURS, type Drawing, label, shape, textWidth } from './svg.ts';

const [PLOT, ROW] = [460, 26];

/** They differ in lightness too, so that they stay apart in grey. */
const TONES: Record<Tone, { fill: string; ink: string }> = {
  good: { fill: COLOURS.good, ink: '#fff' },
  bad: { fill: '#ee9140', ink: COLOURS.text },
  weak: { fill: '#3f4652', ink: '#fff' },
  missing: { fill: '#dde1e7', ink: COLOURS.text },
};

/** All planned attempts of each system as one bar. */
export function drawOutcomes(systems: readonly SystemSummary[]): Drawing {
  const left = Math.max(...systems.map(({ id }) => textWidth(id))) + 14;
  const amount = ({ outcomes }: SystemSummary, tone: Tone): number =>
    Object.entries(outcomes).reduce((sum, [outcome, n]) => sum + (outcomeTone(outcome as Outcome) === tone ? n : 0), 0);
  const tones = (Object.keys(TONES) as Tone[]).filter((tone) => systems.some((each) => amount(each, tone) > 0));
  const bars = systems.flatMap((system, at) => {
    const y = (at + 0.5) * ROW;
    let end = left;
    const parts = tones.flatMap((tone) => {
      const [x, text, { fill, ink }] = [end, String(amount(system, tone)), TONES[tone]];
      const width = (PLOT * amount(system, tone)) / system.planned;
      end += width;
      return [
        ...(width > 0 ? [shape('rect', { x, y: y - 10, width, height: 20, fill, stroke: '#fff' })] : []),
        ...(width > textWidth(text) + 2 ? [label(text, x + width / 2, y, { 'text-anchor': 'middle', fill: ink })] : []),
      ];
    });
    return [label(system.id, 0, y), ...parts];
  });
  const y = systems.length * ROW + 14;
  let end = left;
  const legend = tones.flatMap((tone) => {
    const x = end;
    end += textWidth(TONE_MEANINGS[tone]) + 26;
    return [
      shape('rect', { x, y: y - 5, width: 10, height: 10, fill: TONES[tone].fill }),
      label(TONE_MEANINGS[tone], x + 15, y),
    ];
  });
  return { width: Math.max(left + PLOT, end), height: y + 10, marks: [...bars, ...legend] };
}
