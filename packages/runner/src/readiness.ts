import { ExgenError, type PlannedSystem, PROTOCOL_VERSION } from '@exgen/protocol';
import type { RunContext } from './context.ts';

const DESCRIBE_TIMEOUT_MS = 120_000;

/** A system failed `describe`. */
export class NotReady extends ExgenError {}

/** Asks a system that supports `describe` whether it is ready, and is the version that the plan names. */
export async function checkReady({ plan, executor, stop, trace }: RunContext, system: PlannedSystem): Promise<void> {
  if (!system.supports.includes('describe')) return;
  const request = {
    protocol: PROTOCOL_VERSION,
    operation: 'describe',
    task: plan.task,
    parameters: system.parameters,
  } as const;
  const job = {
    system,
    request,
    isolation: plan.isolation,
    timeout_ms: DESCRIBE_TIMEOUT_MS,
    traceparent: trace.traceparent,
  };
  const { fault, detail, response, log } = await executor.describe(job, stop.cancel);
  trace.log.info({ system: system.id, fault, response, log }, 'described');
  if (fault === 'cancelled') return;
  const refuse = (why: string): NotReady => new NotReady('environment', `The system ${system.id} ${why}`.trim());
  if (fault || !response) throw refuse(`did not answer "describe". ${detail}\n${log.slice(-1000)}`);
  if (!response.ready) throw refuse(`is not ready. ${response.message ?? ''}`);
  if (system.version !== null && response.version && response.version !== system.version) {
    throw refuse(
      `is at version ${response.version}, and the plan names ${system.version}. Restore that version, or start a new run for this one.`,
    );
  }
}
