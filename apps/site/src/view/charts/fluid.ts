import { type PlotOptions, plot } from '@observablehq/plot';
import { parseHTML } from 'linkedom';

const { document } = parseHTML('<html></html>');

/**
 * A chart that is as wide as its place, without scaling its text or its dots. Plot draws it 100 wide, and those
 * horizontal positions become percentages. Margins at the sides are left to the style sheet. It is hidden from screen
 * readers, so its figures must also stand in text.
 */
export function fluidPlot(options: PlotOptions & { height: number }): string {
  const svg = plot({ document, width: 100, margin: 0, axis: null, ...options });
  const percent = (position: string): string => `${Number(Number(position).toFixed(2))}%`;
  svg.querySelector('style')?.remove();
  for (const element of svg.querySelectorAll('*')) {
    for (const name of ['x', 'x1', 'x2', 'cx', 'width']) {
      const position = element.getAttribute(name);
      if (position) element.setAttribute(name, percent(position));
    }
    const [, x, y] =
      (element.tagName.toLowerCase() === 'text' && element.getAttribute('transform')?.match(/\((.+),(.+)\)/)) || [];
    if (x) element.setAttribute('x', percent(x));
    if (y) element.setAttribute('transform', `translate(0,${y})`);
    element.removeAttribute('aria-label');
  }
  return `<svg class="chart" width="100%" height="${options.height}" aria-hidden="true">${svg.innerHTML}</svg>`;
}
