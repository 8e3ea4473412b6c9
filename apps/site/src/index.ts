export { buildSite } from './build.ts';
export { serveSite } from './serve.ts';
