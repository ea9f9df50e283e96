import { once } from 'node:events';
import { Agent, request } from 'node:http';
import { text } from 'node:stream/consumers';

const agent = new Agent({ keepAlive: true });

/** Lighter than fetch, which would cost more than the queries that are timed. */
export async function post(url, query, variables = {}) {
  const call = request(`${url}/graphql`, {
    method: 'POST',
    agent,
    headers: { 'content-type': 'application/json' },
  });
  const [response] = await once(call.end(JSON.stringify({ query, variables })), 'response');
  const body = await text(response);
  if (body.startsWith('{"errors"')) throw new Error(body);
  return body;
}

/** One of the server's metrics that has no labels. */
export async function metric(url, name) {
  const all = await (await fetch(`${url}/metrics`)).text();
  return Number(new RegExp(`^${name} (.*)$`, 'm').exec(all)[1]);
}
