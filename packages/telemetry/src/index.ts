export { type Intake, openIntake } from './intake/intake.ts';
export { traceModelCall } from './own/model-call.ts';
export { type Sinks, type Trace, withTelemetry } from './own/telemetry.ts';
export { lookUpPrice } from './prices.ts';
