export { artemisAdapter } from './adapter.ts';
export { ENDINGS } from './stand-in/endings.ts';
export { parseFault } from './stand-in/faults.ts';
export { startStandIn } from './stand-in/server.ts';
export { ACCOUNT, COURSE_ID, PROFILES, type StandInOptions } from './stand-in/world.ts';
