import { createInterface } from 'node:readline';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { expect, onTestFinished } from 'vitest';
import { folderWith, LAUNCHER, QUINT_BIN, rsm } from './cli.js';

/** A search that only a cancellation or a time limit ends. */
export const ENDLESS = {
  fields: ['a', 'b', 'c'],
  initial: { a: 0, b: 0, c: 0 },
  transitions: ['a', 'b', 'c'].map((field) => ({ set: { [field]: { incr: 1 } } })),
  invariants: { positive: { forbid: { a: -1 } } },
  int_bound: 1_000_000,
  max_states: 1e12,
};

/** Its only path has this many steps, and ends in a violation. */
export const chainOf = (steps) => ({
  fields: ['n'],
  initial: { n: 0 },
  transitions: [{ label: 'up', set: { n: { incr: 1 } } }],
  invariants: { small: { forbid: { n: steps } } },
  int_bound: steps,
});

export async function startServer(args = [], { cwd = folderWith(), env = {} } = {}) {
  const server = rsm(['serve', '--port', '0', ...args], { cwd, env: { REI_VERIFY_DATA_DIR: cwd, ...env } });
  onTestFinished(async () => void (await (server.kill(), server)));
  for await (const line of createInterface(server.stderr)) {
    const [url] = /http:\S+/.exec(line) ?? [];
    if (url) return { url, pid: server.pid };
  }
  throw new Error((await server).stderr);
}

/** The SDK's client of the 2025 protocols, and a function that calls a tool and gives its reply. */
export async function connect(transport, args = [], { cwd = folderWith(), env = {} } = {}) {
  const client = new Client({ name: 'test', version: '1' });
  const codeAllowed = args.includes('--data-only') ? [] : ['--allow-code'];
  const server = transport === 'http' && (await startServer([...codeAllowed, ...args], { cwd, env }));
  await client.connect(
    server
      ? new StreamableHTTPClientTransport(new URL('/mcp', server.url))
      : new StdioClientTransport({
          command: process.execPath,
          args: [LAUNCHER, 'mcp', ...args],
          cwd,
          env: { ...process.env, QUINT_BIN, REI_VERIFY_DATA_DIR: cwd, ...env },
        }),
  );
  onTestFinished(() => client.close());
  // From now on, the client checks each reply against its tool's outputSchema.
  await client.listTools();
  const call = async (name, given = {}, options = {}) => {
    const result = await client.callTool({ name, arguments: given }, undefined, { timeout: 200_000, ...options });
    const { content, structuredContent } = result;
    expect(JSON.stringify(result).length).toBeLessThan(39_800);
    expect(structuredContent).toEqual(JSON.parse(content[0].text));
    return JSON.parse(content[0].text);
  };
  return { client, call, cwd, pid: client.transport.pid, ...server };
}
