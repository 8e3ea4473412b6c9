export { ENDINGS } from './endings.ts';
export { parseFault } from './faults.ts';
export { startStandIn } from './server.ts';
export { ACCOUNT, COURSE_ID, PROFILES } from './world.ts';
