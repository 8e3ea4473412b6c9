export const STEPS = [
  ...['login', 'languages', 'profiles', 'list', 'setup', 'start', 'status', 'run', 'cancel', 'artifacts', 'draft'],
  ...['statement', 'code', 'active-job', 'exercise', 'version', 'test-cases', 'export', 'delete', 'chat'],
] as const;
export type Step = (typeof STEPS)[number];

export interface RouteRequest {
  /** What the route's pattern captured. */
  parts: string[];
  text: string;
}

export interface RouteResponse {
  status: number;
  headers?: Record<string, string>;
  /** Text and bytes go as they are, and anything else as JSON. */
  body?: unknown;
}

/** Ends a route early. */
export class Refused extends Error {
  constructor(readonly answer: RouteResponse) {
    super(`Refused with ${answer.status}`);
  }
}

export function ok(body?: unknown, status = 200): RouteResponse {
  return { status, body };
}

/** Without a key it has no body, as Hyperion's own 404s. */
export function problem(status: number, errorKey?: string): RouteResponse {
  if (!errorKey) return { status };
  return {
    status,
    headers: { 'content-type': 'application/problem+json', 'x-artemisapp-error': `error.${errorKey}` },
    body: { status, errorKey, message: `error.${errorKey}` },
  };
}

export function refuse(status: number, errorKey?: string): never {
  throw new Refused(problem(status, errorKey));
}

export function refuseFields(...fields: string[]): never {
  throw new Refused({ status: 400, body: { status: 400, fieldErrors: fields.map((field) => ({ field })) } });
}
