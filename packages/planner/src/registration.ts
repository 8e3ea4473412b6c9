import { existsSync } from 'node:fs';
import { format, parse } from 'node:path';
import { departures } from '@exgen/analysis';
import {
  displayPath,
  localPaths,
  parseWhole,
  readSalt,
  readSource,
  toJson,
  valueAt,
  writeFile,
  writeSalt,
} from '@exgen/files';
import {
  type BuiltIns,
  bulletList,
  digestBytes,
  type Evaluator,
  ExgenError,
  findBuiltIn,
  needsSalt,
  type Plan,
  type Planned,
  publicIdentity,
  REGISTRATION_FORMAT,
  Registration,
  requireKnownFormat,
  saltId,
  saltPlan,
  type ToolVersions,
  VERSION,
} from '@exgen/protocol';

export interface Registered {
  file: string;
  /** Of the file as exgen writes it, which is what a release carries. */
  digest: string;
  registered_at: string;
  /** Where its digests are salted. */
  salt_file?: string;
  /** How the plan departs from it. */
  differences: string[];
}

/** `benchmark.lock.json` for `benchmark.yaml`. */
export function registrationFile(config: string): string {
  return format({ ...parse(config), base: undefined, ext: '.lock.json' });
}

/** `benchmark.salt` for `benchmark.yaml`. It is as private as the dataset. */
export function saltFile(config: string): string {
  return format({ ...parse(config), base: undefined, ext: '.salt' });
}

/** Undefined for a registration without one, and when its file is missing or has another. */
export function registrationSalt(config: string, registration: Registration | undefined): string | undefined {
  const salt = registration?.salt_id && readSalt(saltFile(config));
  return salt && saltId(salt) === registration?.salt_id ? salt : undefined;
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
  // A plain digest would confirm a guess at a private field.
  const salt = needsSalt(plan, planned.cases) ? writeSalt(saltFile(config)) : undefined;
  const shown = salt ? saltPlan(plan, salt) : plan;
  const registration = Registration.parse({
    format: REGISTRATION_FORMAT,
    registered_at: new Date().toISOString(),
    exgen_version: VERSION,
    plan_digest: shown.digest,
    ...(salt && { salt_id: saltId(salt) }),
    ...{ id, task, repetitions, seed, retries, limits, isolation, analysis },
    // As a release does, or it would carry another file than the one that was registered.
    evaluators: localPaths([planned.folder]).scrubAll(evaluators),
    systems: shown.systems,
    cases: shown.cases,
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
    differences: listDifferences(config, registration, plan),
    ...(registration.salt_id && { salt_file: saltFile(config) }),
  };
}

/** The registration beside a config, if there is one. It throws when the plan differs from it. */
export function matchRegistration(
  config: string,
  plan: Plan,
  otherwise = 'pass --unregistered for an exploratory run',
): Registration | undefined {
  const registration = readRegistration(config);
  const differences = registration ? listDifferences(config, registration, plan) : [];
  if (differences.length === 0) return registration;
  const remedy = registration?.salt_id && !registrationSalt(config, registration) ? 'Get that file' : 'Undo that';
  throw new ExgenError(
    'input',
    `The plan differs from its registration ${displayPath(registrationFile(config))}:\n${bulletList(differences)}\n${remedy}, or ${otherwise}.`,
  );
}

function listDifferences(config: string, registration: Registration, plan: Plan): string[] {
  if (!registration.salt_id) return departures(registration, plan);
  const salt = registrationSalt(config, registration);
  if (salt) return departures(registration, saltPlan(plan, salt));
  return [`its digests cannot be compared without ${displayPath(saltFile(config))}, which whoever registered it has`];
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
