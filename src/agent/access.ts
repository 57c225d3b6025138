/** Who may talk to the HTTP server. */
import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';

export class HttpError extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly headers: Record<string, string> = {},
  ) {
    super(message);
  }
}

export function isLoopback(host: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/i.test(host);
}

/** A web page can reach loopback: directly, which shows in Origin, or by rebinding a name of its own, which shows in Host. */
export function checkSource({ headers: { host = '', origin } }: IncomingMessage, onLoopback: boolean): void {
  if (onLoopback && !isLoopback(host.replace(/:\d+$/, '')))
    throw new HttpError(403, 'the Host header is not a loopback name');
  if (origin !== undefined && !(URL.canParse(origin) && isLoopback(new URL(origin).hostname))) {
    throw new HttpError(403, 'the Origin is not allowed');
  }
}

export function checkToken({ headers: { authorization = '' } }: IncomingMessage, token: string | undefined): void {
  if (token === undefined) return;
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
  if (timingSafeEqual(digest(/^Bearer +(.+)$/i.exec(authorization)?.[1] ?? ''), digest(token))) return;
  throw new HttpError(401, 'a bearer token is needed', { 'www-authenticate': 'Bearer' });
}
