/** The toolbox over HTTP: plain JSON under /tools, and MCP at /mcp. It keeps nothing between requests. */
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler, isInitializeRequest, isSpecType } from '@modelcontextprotocol/server';
import { Refusal } from '../../engines/evidence.js';
import { VOCABULARY } from '../verdict/vocabulary.js';
import { checkSource, checkToken, HttpError, isLoopback } from './access.js';
import { createMcpServer } from './mcp.js';
import { isToolCall, LARGEST_MESSAGE_BYTES, readMessage, TOO_LARGE } from './message.js';
import type { HttpOptions, Service } from './service.js';

const STATUS_OF = { 'unknown-tool': 404, 'bad-arguments': 400 };

/** Gives the URL. */
export async function serve(service: Service, options: HttpOptions): Promise<string> {
  const { host, port, token } = options;
  if (!isLoopback(host) && !token) {
    throw new Refusal('bad-usage', `others can reach ${host}, so it needs a bearer token: set RSM_TOKEN`);
  }
  const router = new Router(service, options);
  const server = createServer((request, response) => {
    router.route(request, response).catch((error: unknown) => fail(response, error));
  });
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    throw new Refusal(
      'bad-usage',
      `cannot listen on ${host}:${port} (${(error as NodeJS.ErrnoException).code ?? 'unknown cause'})`,
    );
  }
  const { address, family, port: bound } = server.address() as AddressInfo;
  return `http://${family === 'IPv6' ? `[${address}]` : address}:${bound}`;
}

class Router {
  private running = 0;
  /** The MCP calls under way, by session and id, since a cancellation comes in a request of its own. */
  private readonly calls = new Map<string, ServerResponse>();

  constructor(
    private readonly service: Service,
    private readonly options: HttpOptions,
  ) {}

  async route(request: IncomingMessage, response: ServerResponse): Promise<void> {
    checkSource(request, isLoopback(this.options.host));
    const path = (request.url ?? '').replace(/\/?(\?.*)?$/, '');
    const tool = /^\/tools\/([^/]+)$/.exec(path)?.[1];
    const method = path === '/health' ? 'GET' : 'POST';
    if (path !== '/health') checkToken(request, this.options.token);
    if (!tool && path !== '/health' && path !== '/mcp')
      throw new HttpError(404, 'there are /health, /tools/<name> and /mcp');
    if (request.method !== method) throw new HttpError(405, `${path} takes ${method}`, { allow: method });
    if (path === '/health') {
      send(response, 200, JSON.stringify({ status: 'ok' }));
      return;
    }

    const body = await bodyOf(request);
    if (!tool) return this.mcp(request, response, body);
    const control = { signal: this.admit(response), progress: () => undefined };
    const json = body.trim() || '{}';
    const { text, misuse } = await this.service.call({ name: tool, json, over: 'http' }, control);
    send(response, misuse ? STATUS_OF[misuse] : 200, text);
  }

  private async mcp(request: IncomingMessage, response: ServerResponse, body: string): Promise<void> {
    const message = messageIn(body);
    const keyOf = (id: unknown): string => JSON.stringify([request.headers['mcp-session-id'], id]);
    if (isInitializeRequest(message)) response.setHeader('mcp-session-id', randomUUID());
    if (isSpecType.CancelledNotification(message)) this.calls.get(keyOf(message.params.requestId))?.end();

    let signal: AbortSignal | undefined;
    if (isToolCall(message)) {
      signal = this.admit(response);
      // A cancellation ends the response, and a notice of progress may yet be written to it.
      response.on('error', () => undefined);
      this.calls.set(keyOf(message.id), response);
      response.once('close', () => this.calls.delete(keyOf(message.id)));
    }
    const handler = createMcpHandler(() => createMcpServer(this.service, signal));
    await toNodeHandler(handler)(request, response, message);
  }

  /** Takes one of the places for work, until the response ends or the caller hangs up. */
  private admit(response: ServerResponse): AbortSignal {
    const { maxConcurrent } = this.options;
    if (this.running >= maxConcurrent)
      throw new HttpError(429, `${maxConcurrent} calls are running`, { 'retry-after': '1' });
    if (response.closed) throw new HttpError(400, 'the caller hung up');
    const control = new AbortController();
    this.running++;
    response.once('close', () => {
      this.running--;
      control.abort();
    });
    return control.signal;
  }
}

function messageIn(body: string): unknown {
  let message: unknown;
  try {
    message = readMessage(body);
  } catch (error) {
    throw new HttpError(400, `not JSON: ${(error as Error).message}`);
  }
  if (Array.isArray(message)) throw new HttpError(400, 'a request holds one message, not a batch');
  return message;
}

/** What is past the limit is still read, and dropped: a client that is cut off mid-write never sees the 413. */
function bodyOf(request: IncomingMessage): Promise<string> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let length = 0;
    request.on('data', (chunk: Buffer) => {
      length += chunk.length;
      if (length <= LARGEST_MESSAGE_BYTES) chunks.push(chunk);
      else if (length > 16 * LARGEST_MESSAGE_BYTES) reject(new HttpError(413, TOO_LARGE, { connection: 'close' }));
    });
    request.once('end', () => {
      if (length > LARGEST_MESSAGE_BYTES) reject(new HttpError(413, TOO_LARGE));
      else
        resolve(
          Buffer.concat(chunks)
            .toString()
            .replace(/^\uFEFF/, ''),
        );
    });
    request.once('error', reject);
  });
}

function send(response: ServerResponse, status: number, text: string, headers: object = {}): void {
  response
    .writeHead(status, { 'content-type': 'application/json', 'content-length': Buffer.byteLength(text), ...headers })
    .end(text);
}

/** It has the fields that any tool's client reads, each saying that nothing was shown. */
function fail(response: ServerResponse, error: unknown): void {
  if (response.headersSent) return void response.destroy();
  const { status, message, headers } = error instanceof HttpError ? error : new HttpError(500, String(error));
  const nothing = {
    ok: false,
    status: 'error',
    verdict: 'ERROR',
    all_hold: null,
    holds: null,
    verdict_means: VOCABULARY.ERROR.means,
  };
  send(response, status, JSON.stringify({ error: message, ...nothing }), headers);
}
