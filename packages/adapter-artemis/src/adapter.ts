import { languageName } from '@exgen/languages';
import { type Adapter, type PublicCase, suggest } from '@exgen/protocol';
import { z } from 'zod';
import { Client } from './client.ts';
import { explain, isRefusal, Misconfigured } from './errors.ts';
import { listExercises } from './exercise.ts';
import { ArtemisParameters, PACE, reviewParameters } from './parameters.ts';
import { settle } from './settle.ts';

const LONGEST_BRIEF = { whole: 8000, staged: 1000 };
const GENERATION = 'hyperion/programming-exercises/generation';

/** Has Hyperion generate an exercise, through the API that Artemis's own pages use. */
export const artemisAdapter: Adapter = {
  name: 'artemis',
  version: '1',
  tasks: ['exercise'],
  parameters: ArtemisParameters,
  paceParameters: PACE,
  secretsOf: ({ password_env }) => [String(password_env)],
  variablesOf: ({ username_env }) => [String(username_env)],
  review: (parameters) => reviewParameters(ArtemisParameters.parse(parameters)),
  async describe(request, context) {
    const parameters = ArtemisParameters.parse(request.parameters);
    // A mistyped address is not an outage, so it is not retried.
    const client = new Client({ ...parameters, patience: '1s', request_timeout: '20s' }, context);
    try {
      await probe(client, parameters);
      return { ready: true, name: client.standInModel ?? 'Artemis Hyperion' };
    } catch (error) {
      return { ready: false, message: explain(error) };
    }
  },
  async generate(request, context) {
    const parameters = ArtemisParameters.parse(request.parameters);
    const unfit = whyUnfit(request.case, parameters);
    if (unfit && parameters.unfit_cases === 'abstain') return { status: 'abstained', message: unfit };
    if (unfit) {
      const message = `${unfit} Change the case in a new run, or set "unfit_cases: abstain" and resume.`;
      return { status: 'infrastructure_error', halt: true, message };
    }
    const { status, ...response } = await settle(request, context);
    if (status === 'unknown') return { ...response, status: 'infrastructure_error', unsettled: true };
    return { ...response, status: status === 'stopped' ? 'infrastructure_error' : status };
  },
  recover: settle,
};

/** Finds the mistakes that show without making anything. The staged flow has no route to ask. */
async function probe(client: Client, { course_id, mode, effort_profile }: ArtemisParameters): Promise<void> {
  const orIfMissing = (message: string) => (error: unknown) =>
    Promise.reject(isRefusal(error, 404) ? new Misconfigured(message) : error);
  await listExercises(client, course_id).catch(orIfMissing(`Artemis has no course ${course_id}. Check course_id.`));
  if (mode === 'staged') return;
  const languages = await client
    .get(`${GENERATION}/supported-languages`, z.array(z.string()))
    .catch(orIfMissing('This Artemis has no whole-exercise generation, or it is switched off. Try "mode: staged".'));
  if (!languages.includes('JAVA')) throw new Misconfigured('This Artemis does not generate exercises in Java.');
  if (effort_profile === undefined) return;
  const profiles = await client
    .get(`${GENERATION}/effort-profiles`, z.array(z.object({ name: z.string() })))
    .catch(orIfMissing('This Artemis has no effort profiles. Remove effort_profile.'));
  const names = profiles.map(({ name }) => name);
  if (names.includes(effort_profile)) return;
  const advice = names.length > 0 ? suggest(effort_profile, names) : 'It has none, so remove effort_profile.';
  throw new Misconfigured(`Artemis has no effort profile "${effort_profile}". ${advice}`);
}

/** A brief is never cut short: that would test Hyperion on another task than the other systems. */
function whyUnfit({ id, brief, language }: PublicCase, { mode }: ArtemisParameters): string | undefined {
  if (language && languageName(language) !== 'java')
    return `Hyperion writes only Java, and ${id} asks for ${language}.`;
  if (brief.length <= LONGEST_BRIEF[mode]) return undefined;
  return `The brief of ${id} has ${brief.length} characters, and the ${mode} flow takes ${LONGEST_BRIEF[mode]}.`;
}
