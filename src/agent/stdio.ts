/** MCP over stdio, a message a line. Unlike the SDK's transport, it keeps numbers exact and outlives a huge message. */
import { createReadStream, createWriteStream, fstatSync, writeSync } from 'node:fs';
import { Socket } from 'node:net';
import type { Readable, Writable } from 'node:stream';
import { isatty, ReadStream } from 'node:tty';
import {
  parseJSONRPCMessage,
  ProtocolErrorCode as ErrorCode,
  type JSONRPCMessage,
  type Transport,
} from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { EXIT_CODES } from '../verdict/result.js';
import { createMcpServer } from './mcp.js';
import { LARGEST_MESSAGE_BYTES, readMessage, TOO_LARGE } from './message.js';
import type { Service } from './service.js';

const NEWLINE = 0x0a;
const EDGE_BYTES = 200;
const ID = String.raw`"id"\s*:\s*(\d{1,15}|"[\w.:-]*")`;
const PLAIN_MEMBER = String.raw`\s*"\w+"\s*:\s*"[^"\\]*"\s*`;

export function serveOverStdio(service: Service): void {
  const [input, output] = ownStreams();
  const server = serveStdio(() => createMcpServer(service), { transport: new StdioTransport(input, output) });
  // A script that pipes its requests in still gets quick answers. Nobody is left to wait for a long search.
  input.once('end', () => setTimeout(() => void server.close(), 5000).unref());
  output.once('error', ({ code }: NodeJS.ErrnoException) => {
    writeSync(2, `rsm: cannot write to stdout (${code ?? 'closed'})\n`);
    process.exit(EXIT_CODES.ERROR);
  });
}

/** A thread's process.stdin and stdout go through the main one. Pipes and terminals must not be read as files, which blocks. */
function ownStreams(): [Readable, Writable] {
  const isPipe = (fd: number): boolean => fstatSync(fd).isFIFO() || fstatSync(fd).isSocket();
  const unpiped = (): Readable => (isatty(0) ? new ReadStream(0) : createReadStream('', { fd: 0, autoClose: false }));
  return [
    isPipe(0) ? new Socket({ fd: 0, writable: false }) : unpiped(),
    isPipe(1) ? new Socket({ fd: 1, readable: false }) : createWriteStream('', { fd: 1, autoClose: false }),
  ];
}

class StdioTransport implements Transport {
  onmessage?: (message: JSONRPCMessage) => void;
  onclose?: () => void;
  /** Of a line that has grown too long, only the two ends. */
  private pieces: Buffer[] = [];
  private length = 0;

  constructor(
    private readonly input: Readable,
    private readonly output: Writable,
  ) {}

  start(): Promise<void> {
    this.input.on('data', (chunk: Buffer) => this.receive(chunk));
    this.input.once('end', () => this.endLine());
    return Promise.resolve();
  }

  send(message: object): Promise<void> {
    return new Promise((sent) => this.output.write(`${JSON.stringify(message)}\n`, () => sent()));
  }

  close(): Promise<void> {
    this.input.destroy();
    this.onclose?.();
    return Promise.resolve();
  }

  private receive(chunk: Buffer): void {
    for (let start = 0; start < chunk.length;) {
      const end = chunk.indexOf(NEWLINE, start);
      this.add(chunk.subarray(start, end < 0 ? undefined : end));
      if (end < 0) return;
      this.endLine();
      start = end + 1;
    }
  }

  private add(piece: Buffer): void {
    this.pieces.push(piece);
    this.length += piece.length;
    if (this.length <= LARGEST_MESSAGE_BYTES) return;
    const joined = Buffer.concat(this.pieces);
    this.pieces = [joined.subarray(0, EDGE_BYTES), joined.subarray(-EDGE_BYTES)];
  }

  private endLine(): void {
    const line = Buffer.concat(this.pieces).toString().trim();
    const tooLarge = this.length > LARGEST_MESSAGE_BYTES;
    [this.pieces, this.length] = [[], 0];
    if (tooLarge) return this.refuse(line, ErrorCode.InvalidRequest, TOO_LARGE);
    if (!line) return;
    let message: JSONRPCMessage;
    try {
      message = parseJSONRPCMessage(readMessage(line));
    } catch (error) {
      if (error instanceof SyntaxError) return this.refuse(line, ErrorCode.ParseError, `not JSON: ${error.message}`);
      return this.refuse(line, ErrorCode.InvalidRequest, 'not a JSON-RPC message');
    }
    this.onmessage?.(message);
  }

  /** The caller is waiting under the request's id, which stands before or after its parameters. */
  private refuse(line: string, code: ErrorCode, message: string): void {
    const [, id = 'null'] =
      new RegExp(`^\\{(?:${PLAIN_MEMBER},)*\\s*${ID}`).exec(line.slice(0, EDGE_BYTES)) ??
      new RegExp(`${ID}\\s*(?:,${PLAIN_MEMBER})*\\}$`).exec(line.slice(-EDGE_BYTES)) ??
      [];
    void this.send({
      jsonrpc: '2.0',
      id: /^\d/.test(id) ? Number(id) : (JSON.parse(id) as unknown),
      error: { code, message },
    });
  }
}
