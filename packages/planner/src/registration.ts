import { existsSync } from 'node:fs';
import { format, parse } from 'node:path';
import { departures } from '@exgen/analysis';
import { displayPath, localPaths, parseWhole, readSource, toJson, valueAt, writeFile } from '@exgen/files';
import {
  type BuiltIns,
  bulletList,
  digestBytes,
  type Evaluator,
  ExgenError,
  findBuiltIn,
  type Plan,
  type Planned,
  publicIdentity,
  REGISTRATION_FORMAT,
  Registration,
  requireKnownFormat,
  type ToolVersions,
  VERSION,
} from '@exgen/protocol';

export interface Registered {
  file: string;
  /** Of the file as exgen writes it, which is what a release carries. */
  digest: string;
  registered_at: string;
  /** How the plan departs from it. */
  differences: string[];
}

/** `benchmark.lock.json` for `benchmark.yaml`. */
export function registrationFile(config: string): string {
  return format({ ...parse(config), base: undefined, ext: '.lock.json' });
}

/** Writes the registration. One that is there already is never replaced, since its date is what matters. */
export async function register(
  config: string,
  planned: Planned,
  builtIns: BuiltIns,
  warn: (message: string) => void,
): Promise<Registration> {
  const { plan } = planned;
  const earlier = matchRegistration(config, plan, 'delete it to register again');
  if (earlier) return earlier;
  const { id, task, repetitions, seed, retries, limits, isolation, analysis } = plan;
  const evaluators = await Promise.all(
    plan.evaluators.map(async (evaluator) =>
      publicIdentity({
        evaluator,
        isolation,
        toolchains: await toolVersions(findBuiltIn(builtIns, evaluator), planned, warn),
      }),
    ),
  );
  const registration = Registration.parse({
    format: REGISTRATION_FORMAT,
    registered_at: new Date().toISOString(),
    exgen_version: VERSION,
    plan_digest: plan.digest,
    ...{ id, task, repetitions, seed, retries, limits, isolation, analysis },
    // As a release does, or it would carry another file than the one that was registered.
    evaluators: localPaths([planned.folder]).scrubAll(evaluators),
    systems: plan.systems,
    // A case's own digest would confirm a guess at it.
    cases: plan.cases.map((each) => ({ ...each, digest: plan.dataset.visibility === 'public' ? each.digest : null })),
  });
  writeFile(registrationFile(config), toJson(registration), { durable: true });
  return registration;
}

export function describeRegistration(config: string, registration: Registration, plan: Plan): Registered {
  const { registered_at } = registration;
  return {
    file: registrationFile(config),
    digest: digestBytes(toJson(registration)),
    registered_at,
    differences: departures(registration, plan),
  };
}

/** The registration beside a config, if there is one. It throws when the plan differs from it. */
export function matchRegistration(
  config: string,
  plan: Plan,
  otherwise = 'pass --unregistered for an exploratory run',
): Registration | undefined {
  const registration = readRegistration(config);
  const differences = registration ? departures(registration, plan) : [];
  if (differences.length === 0) return registration;
  throw new ExgenError(
    'input',
    `The plan differs from its registration ${displayPath(registrationFile(config))}:\n${bulletList(differences)}\nUndo that, or ${otherwise}.`,
  );
}

export function readRegistration(config: string): Registration | undefined {
  const file = registrationFile(config);
  return existsSync(file) ? readRegistrationFile(file) : undefined;
}

export function readRegistrationFile(file: string): Registration {
  const source = readSource(file);
  requireKnownFormat(file, valueAt(source.value, ['format']), REGISTRATION_FORMAT);
  return parseWhole(source, Registration);
}

async function toolVersions(
  builtIn: Evaluator | undefined,
  { cases }: Planned,
  warn: (message: string) => void,
): Promise<ToolVersions> {
  const tools: ToolVersions = {};
  for (const language of new Set(cases.flatMap((each) => each.language ?? []))) {
    try {
      Object.assign(tools, await builtIn?.requireLanguages?.([language]));
    } catch (error) {
      if (!(error instanceof ExgenError)) throw error;
      warn(`The registration names no version of the tools for ${language}. ${error.message}`);
    }
  }
  return tools;
}
