import { Duration, VariableName } from '@exgen/protocol';
import { z } from 'zod';

const OWN_SETTINGS = ['id', 'course', 'title', 'shortName', 'problemStatement', 'programmingLanguage', 'projectType'];
const WHOLE_ONLY = ['effort_profile', 'max_tokens', 'max_job_duration'] as const;
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

const BaseUrl = z
  .url({ protocol: /^https?$/, error: 'Write the address of Artemis, such as https://artemis.example.', abort: true })
  .refine((text) => !/[@?#]/.test(text), 'The address is saved, so it may contain no login and no query.')
  .refine((text) => !/\/api\/?$/.test(new URL(text).pathname), 'Leave out /api.');

export const ArtemisParameters = z.strictObject({
  base_url: BaseUrl,
  course_id: z.int().min(1).describe('A course in which the account is an instructor.'),
  username_env: VariableName.default('ARTEMIS_USERNAME'),
  password_env: VariableName.default('ARTEMIS_PASSWORD'),
  mode: z.enum(['whole', 'staged']).default('whole').describe('`staged` is the flow of released Artemis.'),
  effort_profile: z.string().min(1).max(64).optional(),
  max_tokens: z.int().min(1).optional().describe("Lowers the profile's limit for a job."),
  max_job_duration: Duration.optional().describe("Lowers the profile's limit for a job."),
  project_type: z.enum(['PLAIN_MAVEN', 'MAVEN_MAVEN', 'PLAIN_GRADLE', 'GRADLE_GRADLE']).default('PLAIN_MAVEN'),
  package_name: z
    .string()
    .regex(/^[A-Za-z_]\w*(\.[A-Za-z_]\w*)*$/, 'Write a Java package, such as org.example.')
    .default('org.example'),
  extra_settings: z
    .record(z.string(), z.json())
    .refine((body) => !OWN_SETTINGS.some((field) => field in body), `exgen itself sets ${OWN_SETTINGS.join(', ')}.`)
    .default({})
    .describe('Further fields for the new exercise, such as dueDate.'),
  cleanup: z.enum(['keep', 'delete']).default('keep'),
  unfit_cases: z.enum(['halt', 'abstain']).default('halt').describe('For a brief that is too long, or not for Java.'),
  allow_http: z.boolean().default(false).describe('Send the password unencrypted to another machine.'),
  poll_interval: Duration.default('5s'),
  request_timeout: Duration.default('5m'),
  patience: Duration.default('5m').describe('How long to wait out an outage, a full server or pending usage.'),
});
export type ArtemisParameters = z.infer<typeof ArtemisParameters>;

/** None of them can change a result that was reached, so they may change on `resume`. */
export const PACE: readonly (keyof ArtemisParameters)[] = [
  'cleanup',
  'unfit_cases',
  'allow_http',
  'poll_interval',
  'request_timeout',
  'patience',
];

export function reviewParameters(
  parameters: ArtemisParameters,
): { key: string; message: string; suggestion: string }[] {
  const { protocol, hostname } = new URL(parameters.base_url);
  const unencrypted = {
    key: 'base_url',
    message: `The password would travel to ${hostname} unencrypted.`,
    suggestion: 'Use https, or set "allow_http: true".',
  };
  return [
    ...(protocol === 'http:' && !LOOPBACK.test(hostname) && !parameters.allow_http ? [unencrypted] : []),
    ...WHOLE_ONLY.filter((key) => parameters.mode === 'staged' && parameters[key] !== undefined).map((key) => ({
      key,
      message: `The staged flow has no ${key}.`,
      suggestion: 'Remove it, or use "mode: whole".',
    })),
  ];
}
