import type { IncomingMessage, ServerResponse } from 'node:http';
import { readBody, send, UNANSWERED, type Route } from './http.js';
import type { DiscordSimulator } from './index.js';
import { Refusal } from './world.js';

/** Interactions and attachments need no token, and count against no rate limit. */
const OPEN_PATHS = /^\/(interactions|webhooks|attachments)\//;

export function requestHandler(discord: DiscordSimulator, routes: Route[]) {
  const compiled = routes.map(([method, path, handle]) => ({
    pattern: new RegExp(`^${method} ${path.replaceAll('*', '([^/]+)')}$`),
    handle,
  }));

  async function answer(request: IncomingMessage, response: ServerResponse) {
    const url = new URL(request.url!, discord.url);
    const path = decodeURIComponent(url.pathname).replace(/^\/api\/v10/, '');
    const line = `${request.method} ${path}`;
    const content = await readBody(request);
    response.setHeader('date', new Date(discord.world.now()).toUTCString());
    const status = discord.onRequest?.(line, content.body) ?? (discord.outage ? 503 : undefined);
    if (status) throw new Refusal(status, 0, `HTTP ${status}`);
    if (!OPEN_PATHS.test(path)) {
      if (!discord.accepts(request.headers.authorization?.replace(/^Bot /, '')))
        throw new Refusal(401, 0, 'Unauthorized');
      if (!discord.buckets.take(response, 'global', '', discord.limits.global)) return UNANSWERED;
    }
    for (const { pattern, handle } of compiled) {
      const match = pattern.exec(line);
      if (match) return handle({ ids: [match[1]!, match[2]!], query: url.searchParams, response, ...content });
    }
    throw new Refusal(404, 0, 'Not Found');
  }

  return async (request: IncomingMessage, response: ServerResponse) => {
    try {
      const body = await answer(request, response);
      if (body !== UNANSWERED) send(response, body === undefined ? 204 : 200, body);
    } catch (error) {
      if (error instanceof Refusal) return send(response, error.status, { code: error.code, message: error.message });
      // A request is incomplete when its sender was killed.
      if (request.complete) discord.violations.push(`unreadable request: ${(error as Error).stack}`);
      response.destroy();
    }
  };
}
