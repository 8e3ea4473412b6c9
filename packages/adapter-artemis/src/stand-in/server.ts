import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text as readBody } from 'node:stream/consumers';
import { ExgenError, errorCode, messageOf } from '@exgen/protocol';
import { STAND_IN_HEADER } from '../client.ts';
import { CHAT_ROUTE } from './chat-route.ts';
import { EXERCISE_ROUTES } from './exercise-routes.ts';
import { faultResponse, takeFault } from './faults.ts';
import { problem, Refused, type RouteResponse } from './http.ts';
import { STAGED_ROUTES } from './staged-routes.ts';
import { WHOLE_ROUTES } from './whole-routes.ts';
import type { Route } from './world.ts';
import { MODEL, type StandInOptions, World } from './world.ts';

const LOOPBACK = '127.0.0.1';

interface StandIn {
  url: string;
  world: World;
  stop(): void;
}

/** Serves what is known of Artemis's API, on this machine only. It calls no model and builds nothing. */
export async function startStandIn(options: StandInOptions = {}): Promise<StandIn> {
  const world = new World(options);
  const server = createServer((request, response) =>
    serve(world, request).then(
      (answer) => (answer ? send(response, answer) : request.socket.destroy()),
      (error) => send(response, { status: 500, body: messageOf(error) }),
    ),
  );
  await once(server.listen(options.port ?? 0, LOOPBACK), 'listening').catch((error) => {
    const why = errorCode(error) === 'EADDRINUSE' ? 'It is in use.' : messageOf(error);
    throw new ExgenError('environment', `The stand-in cannot have the port ${options.port}. ${why} Name another.`);
  });
  return {
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}`,
    world,
    stop() {
      world.stop();
      server.close();
      server.closeAllConnections();
    },
  };
}

/** Undefined when the connection is to break. */
async function serve(world: World, request: IncomingMessage): Promise<RouteResponse | undefined> {
  const { variant, faults = [], onStep } = world.options;
  const line = `${request.method} ${request.url?.split('?')[0]}`;
  const routes = [...EXERCISE_ROUTES, ...STAGED_ROUTES, ...(variant === 'released' ? [] : WHOLE_ROUTES), CHAT_ROUTE];
  const route = routes.find(({ pattern }) => pattern.test(line));
  const text = await readBody(request);
  if (!route) return problem(404);
  await onStep?.(route.step, 'before');
  const fault = takeFault(faults, route.step);
  if (fault === 'dropped') return undefined;
  if (fault === 'expired') world.tokens.clear();
  let answer: RouteResponse;
  try {
    const parts = route.pattern.exec(line)?.slice(1) ?? [];
    answer = faultResponse(fault) ?? checkLogin(world, route, request) ?? (await route.answer(world, { parts, text }));
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    answer = error.answer;
  }
  await onStep?.(route.step, 'after');
  return fault === 'lost' ? undefined : answer;
}

function checkLogin({ tokens }: World, { step }: Route, { headers }: IncomingMessage): RouteResponse | undefined {
  if (step === 'chat') return undefined;
  if (step === 'login') return headers['user-agent'] ? undefined : problem(400);
  const bearer = /^Bearer (.+)$/.exec(headers.authorization ?? '')?.[1];
  const cookie = /(?:^|; )jwt=([^;]+)/.exec(headers.cookie ?? '')?.[1];
  if (bearer && cookie) return problem(400);
  return tokens.has(bearer ?? cookie ?? '') ? undefined : problem(401);
}

function send(response: ServerResponse, { status, headers, body }: RouteResponse): void {
  const isRaw = body === undefined || typeof body === 'string' || body instanceof Uint8Array;
  const type = isRaw ? 'text/plain' : 'application/json';
  response.writeHead(status, { 'content-type': type, [STAND_IN_HEADER]: MODEL, ...headers });
  response.end(isRaw ? body : JSON.stringify(body));
}
