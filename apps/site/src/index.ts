export { buildSite } from './build.ts';
export { saveFigures } from './figures/figures.ts';
export { serveSite } from './serve.ts';
