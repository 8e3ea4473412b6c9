import { parseJson } from '@exgen/files';
import type { z } from 'zod';
import { type RouteRequest, refuse, refuseFields } from './http.ts';

/** The body of a request, or the 400 that Artemis's field validation gives. */
export function parseBody<T>({ text }: RouteRequest, schema: z.ZodType<T>): T {
  const parsed = schema.safeParse(parseJson(text) ?? refuse(400));
  return parsed.success ? parsed.data : refuseFields(...parsed.error.issues.map(({ path }) => path.join('.')));
}
