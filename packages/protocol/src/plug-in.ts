import type { z } from 'zod';
import type { AdapterRequest, AdapterResponse, DescribeRequest, DescribeResponse, RecoverResponse } from './adapter.ts';
import type { Case } from './case.ts';
import type { Isolation, Parameters, Task } from './config.ts';
import type { EvaluatorRequest, EvaluatorResponse, ToolVersions } from './evaluator.ts';
import type { PlannedEvaluator } from './plan.ts';
import type { SolverAccount, SolverReply } from './solver.ts';

interface PlugIn {
  name: string;
  /** Changes whenever the same request could get another response. */
  version: string;
  tasks: readonly Task[];
  /** Fills in defaults and changes nothing else, so that a plan's parameters parse again. */
  parameters: z.ZodType<Parameters>;
  /** The parameters that name a file or folder, whose content belongs in the plan's digest. */
  pathParameters?: readonly string[];
  /** The variables with secrets that the parameters name. It gets them as if they stood under `env`, and masked. */
  secretsOf?(parameters: Parameters): string[];
  /** The other variables that the parameters name, such as a user's name, which masking would tear out of candidates. */
  variablesOf?(parameters: Parameters): string[];
  /** The parameters that cannot change a response. They are not part of the digest, so they may change on `resume`. */
  paceParameters?: readonly string[];
  /** The mistakes in valid parameters that only show beside the task or the files that they name. */
  review?(parameters: Parameters, task: Task, folder: string): { key: string; message: string; suggestion: string }[];
}

/** What a process would get from its working folder, environment and signals. */
export interface PlugInContext {
  folder: string;
  env: Readonly<Record<string, string>>;
  signal: AbortSignal;
  /** For the generated code that it runs. */
  isolation: Isolation;
}

export interface AdapterContext extends PlugInContext {
  /** In place of stderr: a line for the log of the try. */
  log(line: string): void;
  /** On a worker: settles once `state_dir` and `output_dir`, as they are now, would outlive this machine. */
  saveState?(): Promise<void>;
}

/** What a file of saved samples has for the rows of a dataset. */
export interface SampleCounts {
  file: string;
  byCase: ReadonlyMap<string, number>;
  /** The ids that no row has. */
  unmatched: string[];
  /** They are a dataset's own solutions, of which problems have any number. */
  areReferences: boolean;
  /** The user has said that the ids need not match. */
  isPartial: boolean;
}

/** A built-in adapter: it answers the requests of the process protocol, in-process. */
export interface Adapter extends PlugIn {
  /** It calls no model, so a budget need not know its usage. */
  spendsNothing?: boolean;
  /** For the task `solution`. Undefined unless the parameters name samples. */
  countSamples?(parameters: Parameters, folder: string, ids: readonly string[]): SampleCounts | undefined;
  /** Must settle soon after `signal` aborts, and write nothing afterwards. */
  generate(request: AdapterRequest, context: AdapterContext): Promise<AdapterResponse>;
  recover?(request: AdapterRequest, context: AdapterContext): Promise<RecoverResponse>;
  describe?(request: DescribeRequest, context: AdapterContext): Promise<DescribeResponse>;
}

/** A check that a built-in evaluator can report. */
export interface CheckDescription {
  id: string;
  /** What its failure means, in one sentence. */
  summary: string;
  /** What it uses beside the candidate: the model that the parameter `solver` names, or the case's private `demands`. */
  needs?: readonly ('model' | 'demands')[];
}

export interface EvaluatorContext extends PlugInContext {
  /** What the solver has replied on this candidate before. It is not asked for again. */
  replies?: readonly SolverReply[];
  /** No model may be asked: `replies` are all there is. */
  isReplay?: boolean;
  account?: SolverAccount;
}

export interface Evaluator extends PlugIn {
  checks?: readonly CheckDescription[];
  /** It runs the candidate's code, and so needs the sandbox. */
  executes: boolean;
  evaluate(request: EvaluatorRequest, context: EvaluatorContext): Promise<EvaluatorResponse>;
  /** The solutions that a case gives as right, which vouch for its tests on this machine. */
  references?: {
    exist(subject: Case): boolean;
    /** Undefined when one passes. */
    whyAllFail(subject: Case, parameters: Parameters, context: PlugInContext): Promise<string | undefined>;
  };
  /** The versions that this machine has of the named tools; one that is missing is left out. */
  toolVersions?(names: readonly string[]): Promise<ToolVersions>;
  /** The versions of the tools for these languages. Throws when this machine lacks one. */
  requireLanguages?(languages: readonly string[]): Promise<ToolVersions>;
}

export interface BuiltIns {
  adapters: readonly Adapter[];
  evaluators: readonly Evaluator[];
}

/** Undefined for a command, and for a built-in that this exgen lacks. */
export function findBuiltIn({ evaluators }: BuiltIns, { evaluator }: PlannedEvaluator): Evaluator | undefined {
  return evaluators.find(({ name }) => name === evaluator?.name);
}
