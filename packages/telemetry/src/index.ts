export { type Sinks, type Trace, withTelemetry } from './telemetry.ts';
