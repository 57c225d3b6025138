/** The one door to the network. */
import { createHash, type Hash } from 'node:crypto';
import { createReadStream, existsSync, statSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Dispatcher } from 'undici';
import { InstallFailure, NetworkFailure } from './failure.js';
import { hashOfFile } from './receipt.js';

export interface Transfer {
  maxBytes: number;
  /** How long the server may stay silent. */
  stallMs: number;
  /** The first pause before a retry; each later one doubles. */
  backOffMs: number;
  onProgress(received: number, total: number | undefined): void;
  onRetry(cause: string): void;
}

const ATTEMPTS = 5;
const MAX_REDIRECTS = 10;
const LONGEST_PAUSE_MS = 60_000;
const CLOSED_NETWORK = 'Behind a proxy, set HTTPS_PROXY. On a closed network, use RSM_MIRROR or --from <dir>.';
const TRANSIENT =
  /^(ECONNRESET|ECONNREFUSED|EPIPE|ETIMEDOUT|EAI_AGAIN|UND_ERR_(SOCKET|.*_TIMEOUT|RES_CONTENT_LENGTH_MISMATCH))$/;

class Retryable extends Error {
  constructor(
    message: string,
    readonly pauseMs = 0,
  ) {
    super(message);
  }
}

/** Fetches the URL into the file, continuing whatever the file already holds. Returns the digest of the whole. */
export async function download(url: URL, file: string, transfer: Transfer): Promise<string> {
  // In the bundle, a CommonJS package has only its default export.
  const { EnvHttpProxyAgent } = (await import('undici')).default;
  const { stallMs } = transfer;
  const agent = new EnvHttpProxyAgent({ headersTimeout: stallMs, bodyTimeout: stallMs, connectTimeout: stallMs });
  try {
    for (let failures = 0, furthest = sizeOf(file); ;) {
      try {
        return await continueDownload(agent, url, file, transfer);
      } catch (error) {
        const cause = retryable(error, url);
        // A connection that keeps dropping is no reason to give up while each one gets further.
        failures = sizeOf(file) > furthest ? 1 : failures + 1;
        furthest = Math.max(furthest, sizeOf(file));
        if (failures >= ATTEMPTS)
          throw new NetworkFailure(`cannot fetch ${shown(url)}: ${cause.message}`, CLOSED_NETWORK);
        transfer.onRetry(cause.message);
        await sleep(Math.min(LONGEST_PAUSE_MS, Math.max(cause.pauseMs, transfer.backOffMs * 2 ** (failures - 1))));
      }
    }
  } finally {
    await agent.destroy();
  }
}

/** The same, from a file on this machine. The copy is what gets unpacked, so it cannot change after its check. */
export function copyLocal(source: string, file: string, transfer: Transfer): Promise<string> {
  return save(
    createReadStream(source),
    file,
    { offset: 0, total: sizeOf(source), hash: createHash('sha256') },
    transfer,
  );
}

/** Without any credentials that a mirror's URL carries. */
export function shown(url: URL): string {
  return url.protocol + '//' + url.host + url.pathname;
}

async function continueDownload(agent: Dispatcher, url: URL, file: string, transfer: Transfer): Promise<string> {
  const have = sizeOf(file);
  const hash = have > 0 ? await hashOfFile(file) : undefined;
  let response = await get(agent, url, have);
  const resumed = response.statusCode === 206 && String(response.headers['content-range']).startsWith(`bytes ${have}-`);
  if (!resumed && (response.statusCode === 206 || response.statusCode === 416)) {
    await response.body.dump();
    response = await get(agent, url, 0);
  }

  const { statusCode, headers, body } = response;
  if (statusCode !== 200 && !resumed) {
    await body.dump();
    const answer = `the server answered ${statusCode}`;
    if (statusCode === 408 || statusCode === 429 || statusCode >= 500) {
      throw new Retryable(answer, 1000 * (Number(headers['retry-after']) || 0));
    }
    throw new NetworkFailure(`cannot fetch ${shown(url)}: ${answer}`, CLOSED_NETWORK);
  }
  const offset = resumed ? have : 0;
  const total = headers['content-length'] ? offset + Number(headers['content-length']) : undefined;
  // Leaving a body unread makes it emit an error when the agent closes.
  body.on('error', () => undefined);
  return save(body, file, { offset, total, hash: (resumed ? hash : undefined) ?? createHash('sha256') }, transfer);
}

async function get(agent: Dispatcher, first: URL, offset: number): Promise<Dispatcher.ResponseData> {
  const credentials = first.username && `${decodeURIComponent(first.username)}:${decodeURIComponent(first.password)}`;
  let url = first;
  for (let hop = 0; hop <= MAX_REDIRECTS; hop++) {
    if (url.protocol !== 'https:') {
      const how = hop > 0 ? `${shown(first)} redirects to ${shown(url)}, which` : shown(url);
      throw new InstallFailure(`${how} is not https`, 'Use an https mirror, or --from <dir>.');
    }
    const headers = {
      'user-agent': 'rsm',
      ...(offset > 0 && { range: `bytes=${offset}-` }),
      ...(credentials &&
        url.origin === first.origin && { authorization: `Basic ${Buffer.from(credentials).toString('base64')}` }),
    };
    const response = await agent.request({
      origin: url.origin,
      path: url.pathname + url.search,
      method: 'GET',
      headers,
    });
    const { location } = response.headers;
    if (![301, 302, 303, 307, 308].includes(response.statusCode) || typeof location !== 'string') return response;
    await response.body.dump();
    url = new URL(location, url);
  }
  throw new InstallFailure(`${shown(first)} redirects more than ${MAX_REDIRECTS} times`, CLOSED_NETWORK);
}

async function save(
  chunks: AsyncIterable<Buffer>,
  file: string,
  { offset, total, hash }: { offset: number; total: number | undefined; hash: Hash },
  transfer: Transfer,
): Promise<string> {
  const assertWithinLimit = (bytes: number): void => {
    if (bytes <= transfer.maxBytes) return;
    throw new InstallFailure(
      `the download is larger than the limit of ${transfer.maxBytes} bytes`,
      'Check what the mirror or folder holds.',
    );
  };
  assertWithinLimit(total ?? 0);
  const handle = await open(file, offset > 0 ? 'a' : 'w');
  try {
    let received = offset;
    for await (const chunk of chunks) {
      received += chunk.length;
      assertWithinLimit(received);
      hash.update(chunk);
      await handle.writeFile(chunk);
      transfer.onProgress(received, total);
    }
    if (total !== undefined && received < total) throw new Retryable('the connection closed early');
    return hash.digest('hex');
  } finally {
    await handle.close();
  }
}

/** Throws whatever another attempt would not mend. */
function retryable(error: unknown, url: URL): Retryable {
  if (error instanceof Retryable) return error;
  const { code = '', message, syscall = '' } = error as NodeJS.ErrnoException;
  if (error instanceof InstallFailure || (/^(open|write)$/.test(syscall) && !TRANSIENT.test(code))) throw error;
  if (TRANSIENT.test(code))
    return new Retryable(code.endsWith('_TIMEOUT') ? 'the connection stalled' : message || code);
  const advice = /CERT|SIGNATURE/.test(code)
    ? "Set NODE_EXTRA_CA_CERTS to your network's certificate authority."
    : CLOSED_NETWORK;
  throw new NetworkFailure(`cannot fetch ${shown(url)}: ${message || code}`, advice);
}

function sizeOf(file: string): number {
  return existsSync(file) ? statSync(file).size : 0;
}
