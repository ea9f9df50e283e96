import { hash, timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { UserError } from '../../errors';
import type { Settings } from '../../settings';

function isLoopback(host: string | undefined): boolean {
  return /^(localhost|127(\.\d+){3}|::1|\[::1\])$/.test(host ?? '');
}

export function checkExposure({ HOST, CITELOOM_TOKEN }: Settings): void {
  if (CITELOOM_TOKEN || isLoopback(HOST)) return;
  throw new UserError(`HOST=${HOST} lets other machines in, so set CITELOOM_TOKEN to a long secret first.`);
}

export function isAllowedOrigin({ CITELOOM_ORIGINS }: Settings, origin: string | undefined): boolean {
  return (
    origin !== undefined && (isLoopback(URL.parse(origin)?.hostname) || CITELOOM_ORIGINS.includes(origin))
  );
}

/** Without a token, only this keeps a page on another site from using the server through the user's browser. */
export function checkCaller(settings: Settings, { host, origin, ...headers }: IncomingHttpHeaders): void {
  if (settings.CITELOOM_TOKEN) return;
  // An image or a link on another site sends no Origin.
  const fromAllowed = origin ? isAllowedOrigin(settings, origin) : headers['sec-fetch-site'] !== 'cross-site';
  if (fromAllowed && isLoopback(URL.parse(`http://${host}`)?.hostname)) return;
  throw new UserError(
    'Without CITELOOM_TOKEN, this server answers only as localhost, and only pages on localhost or in CITELOOM_ORIGINS.',
    'FORBIDDEN',
  );
}

export function hasToken({ CITELOOM_TOKEN }: Settings, authorization: unknown): boolean {
  if (!CITELOOM_TOKEN) return true;
  const given = /^Bearer +(.*)$/i.exec(String(authorization))?.[1] ?? '';
  return timingSafeEqual(hash('sha256', given, 'buffer'), hash('sha256', CITELOOM_TOKEN, 'buffer'));
}

export function checkToken(settings: Settings, { authorization }: IncomingHttpHeaders): void {
  if (hasToken(settings, authorization)) return;
  throw new UserError(
    'Send the server\'s CITELOOM_TOKEN in the header "Authorization: Bearer TOKEN".',
    'UNAUTHENTICATED',
  );
}
