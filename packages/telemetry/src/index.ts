export { type Intake, type IntakeOptions, openIntake, type TraceQuery } from './intake/intake.ts';
export { type ModelCall, type ModelResult, traceModelCall } from './own/model-call.ts';
export { type Sinks, type Trace, withTelemetry } from './own/telemetry.ts';
export { lookUpPrice } from './prices.ts';
