export { type Intake, openIntake } from './intake/intake.ts';
export { type ChatRequest, traceModelCall } from './own/model-call.ts';
export { withTelemetry } from './own/telemetry.ts';
export type { Sinks, Trace } from './own/trace.ts';
export { openPriceList } from './prices.ts';
