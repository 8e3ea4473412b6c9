import type { z } from 'zod';
import type { AdapterRequest, AdapterResponse, DescribeRequest, DescribeResponse, RecoverResponse } from './adapter.ts';
import type { Isolation, Parameters, Task } from './config.ts';
import type { EvaluatorRequest, EvaluatorResponse, ToolVersions } from './evaluator.ts';

interface PlugIn {
  name: string;
  /** Changes whenever the same request could get another response. */
  version: string;
  tasks: readonly Task[];
  /** Fills in defaults and changes nothing else, so that a plan's parameters parse again. */
  parameters: z.ZodType<Parameters>;
  /** The parameters that name a file or folder, whose content belongs in the plan's digest. */
  pathParameters?: readonly string[];
}

/** What a process would get from its working folder, environment and signals. */
export interface PlugInContext {
  folder: string;
  env: Readonly<Record<string, string>>;
  signal: AbortSignal;
}

/** A built-in adapter: it answers the requests of the process protocol, in-process. */
export interface Adapter extends PlugIn {
  /** Must settle soon after `signal` aborts, and write nothing afterwards. */
  generate(request: AdapterRequest, context: PlugInContext): Promise<AdapterResponse>;
  recover?(request: AdapterRequest, context: PlugInContext): Promise<RecoverResponse>;
  describe?(request: DescribeRequest, context: PlugInContext): Promise<DescribeResponse>;
}

export interface Evaluator extends PlugIn {
  /** It runs the candidate's code, and so needs the sandbox. */
  executes: boolean;
  evaluate(request: EvaluatorRequest, context: PlugInContext & { isolation: Isolation }): Promise<EvaluatorResponse>;
  /** The versions that this machine has of the named tools; one that is missing is left out. */
  toolVersions?(names: readonly string[]): Promise<ToolVersions>;
  /** Throws when this machine lacks the tools for one of these languages. */
  requireLanguages?(languages: readonly string[]): Promise<void>;
}

export interface BuiltIns {
  adapters: readonly Adapter[];
  evaluators: readonly Evaluator[];
}

/** The user's two ways to stop a stage: `drain` starts nothing new, `cancel` also ends what runs. */
export interface Stop {
  drain: AbortSignal;
  cancel: AbortSignal;
}

/** What a stage tells whoever shows its progress. */
export interface Reporter {
  begin(stage: string, done: number, total: number): void;
  /** `finished` is false when the item will be worked on again. */
  item(name: string, result: string, finished: boolean): void;
  running(amount: number): void;
  warn(message: string): void;
  end(): void;
}
