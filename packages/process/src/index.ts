export { type CallOptions, callBuiltIn, callProcess } from './call.ts';
export { environmentFor, unsetVariables, type Variables } from './environment.ts';
export { BUN } from './guardian.ts';
export { createMask, isSecretName, type Mask } from './mask.ts';
export { killTagged } from './process-tree.ts';
export { findProgram, GRACE_MS, runProcess } from './run-process.ts';
export { SandboxLost } from './sandbox/channel.ts';
export type { Allowance, Excess, Program } from './sandbox/inside/messages.ts';
export { type Execution, probeSandbox, Sandbox, type SandboxOptions, type Transfer } from './sandbox/sandbox.ts';
