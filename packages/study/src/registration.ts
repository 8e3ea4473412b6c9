import { existsSync } from 'node:fs';
import { format, parse } from 'node:path';
import { departures, identityDepartures } from '@exgen/analysis';
import { displayPath, parsePart, readSource, toJson, valueAt, writeFile } from '@exgen/files';
import type { Ledger } from '@exgen/ledger';
import type { Planned } from '@exgen/planner';
import {
  digestBytes,
  ExgenError,
  type Isolation,
  type Plan,
  type PlannedEvaluator,
  type Problem,
  problemsError,
  publicIdentity,
  REGISTRATION_FORMAT,
  Registration,
  type ToolVersions,
  VERSION,
} from '@exgen/protocol';
import { localPaths } from '@exgen/release';
import { builtInOf } from './evaluators.ts';
import { listChanges } from './replan.ts';

export interface Registered {
  file: string;
  /** Of the file as exgen writes it, which is what a release carries. */
  digest: string;
  registered_at: string;
}

const UNREGISTERED = 'pass --unregistered for an exploratory run';

/** `benchmark.lock.json` for `benchmark.yaml`. */
export function registrationFile(config: string): string {
  return format({ ...parse(config), base: undefined, ext: '.lock.json' });
}

/** Writes the registration. One that is there already is never replaced, since its date is its worth. */
export async function register(
  config: string,
  planned: Planned,
  warn: (message: string) => void,
): Promise<Registration> {
  const { plan } = planned;
  const earlier = matchRegistration(config, plan, 'delete it to register anew');
  if (earlier) return earlier;
  const { id, task, repetitions, seed, retries, limits, isolation, analysis } = plan;
  const evaluators = await Promise.all(
    plan.evaluators.map(async (evaluator) =>
      publicIdentity({ evaluator, isolation, toolchains: await toolsFor(evaluator, planned, warn) }),
    ),
  );
  const registration = Registration.parse({
    format: REGISTRATION_FORMAT,
    registered_at: new Date().toISOString(),
    exgen_version: VERSION,
    plan_digest: plan.digest,
    ...{ id, task, repetitions, seed, retries, limits, isolation, analysis },
    // As a release does, or it would carry another file than the one that was lodged.
    evaluators: localPaths([planned.folder]).scrubAll(evaluators),
    systems: plan.systems,
    // A case's own digest would confirm a guess at it.
    cases: plan.cases.map((each) => ({ ...each, digest: plan.dataset.visibility === 'public' ? each.digest : null })),
  });
  writeFile(registrationFile(config), toJson(registration), { durable: true });
  return registration;
}

export function describeRegistration(config: string, registration: Registration): Registered {
  const { registered_at } = registration;
  return { file: registrationFile(config), digest: digestBytes(toJson(registration)), registered_at };
}

/** The registration beside a config, if there is one. It throws when the plan differs from it. */
export function matchRegistration(config: string, plan: Plan, otherwise = UNREGISTERED): Registration | undefined {
  const registration = readRegistration(config);
  const differences = registration ? departures(registration, plan) : [];
  if (differences.length === 0) return registration;
  throw new ExgenError(
    'input',
    `The plan differs from its registration ${displayPath(registrationFile(config))}:\n${listChanges(differences)}\nUndo that, or ${otherwise}.`,
  );
}

export function readRegistration(config: string): Registration | undefined {
  const file = registrationFile(config);
  return existsSync(file) ? readRegistrationFile(file) : undefined;
}

export function readRegistrationFile(file: string): Registration {
  const source = readSource(file);
  const version = valueAt(source.value, ['format']);
  if (typeof version === 'number' && version > REGISTRATION_FORMAT)
    throw new ExgenError(
      'input',
      `${file} has format ${version}, and this exgen reads up to ${REGISTRATION_FORMAT}. Upgrade exgen.`,
    );
  const problems: Problem[] = [];
  const registration = parsePart(source, [], Registration, problems);
  if (!registration) throw problemsError(problems);
  return registration;
}

/** How these evaluators would run on this machine otherwise than they were registered. */
export async function toolDepartures(
  registration: Registration,
  evaluators: readonly PlannedEvaluator[],
  isolation: Isolation,
): Promise<string[]> {
  const tools = registration.evaluators.flatMap(({ toolchains }) => Object.keys(toolchains));
  const found = evaluators.map(async (evaluator) => {
    const toolchains = (await builtInOf(evaluator)?.toolVersions?.(tools)) ?? {};
    return identityDepartures(registration, { id: evaluator.id, isolation, toolchains });
  });
  return (await Promise.all(found)).flat();
}

/** Holds an evaluator's first verdict to the registration. Later ones are held to the first. */
export async function checkRegisteredTools(
  ledger: Ledger,
  evaluator: PlannedEvaluator,
  isolation: Isolation,
  amend: boolean,
  { isElsewhere = false } = {},
): Promise<void> {
  const text = ledger.registration();
  if (!text || amend || ledger.identities().some((each) => each.evaluator.id === evaluator.id)) return;
  // Workers hold their own tools to the registration.
  const differences = isElsewhere
    ? identityDepartures(JSON.parse(text), { id: evaluator.id, isolation, toolchains: {} })
    : await toolDepartures(JSON.parse(text), [evaluator], isolation);
  if (differences.length > 0) throw toolsError(differences, 'pass --amend, and the release will be exploratory');
}

/** The versions to which an evaluator's first verdict is held. None once a verdict has recorded any. */
export function registeredTools(ledger: Ledger, { id }: PlannedEvaluator): ToolVersions {
  const text = ledger.registration();
  const hasTools = ledger.identities().some((each) => each.evaluator.id === id && !Bun.deepEquals(each.toolchains, {}));
  if (!text || hasTools) return {};
  return (JSON.parse(text) as Registration).evaluators.find((each) => each.id === id)?.toolchains ?? {};
}

export function toolsError(differences: readonly string[], otherwise = UNREGISTERED): ExgenError {
  return new ExgenError(
    'input',
    `This machine would evaluate otherwise than was registered:\n${listChanges(differences)}\nUse the registered set-up, or ${otherwise}.`,
  );
}

async function toolsFor(
  evaluator: PlannedEvaluator,
  { cases }: Planned,
  warn: (message: string) => void,
): Promise<ToolVersions> {
  const tools: ToolVersions = {};
  for (const language of new Set(cases.flatMap((each) => each.language ?? []))) {
    try {
      Object.assign(tools, await builtInOf(evaluator)?.requireLanguages?.([language]));
    } catch (error) {
      if (!(error instanceof ExgenError)) throw error;
      warn(`The registration names no version of the tools for ${language}. ${error.message}`);
    }
  }
  return tools;
}
