/** The toolbox as an MCP server. */
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { CallToolRequestSchema, ListToolsRequestSchema, type Tool } from '@modelcontextprotocol/sdk/types.js';
import { AjvJsonSchemaValidator } from '@modelcontextprotocol/sdk/validation/ajv';
import { z } from 'zod';
import manifest from '../../package.json' with { type: 'json' };
import type { Toolbox } from './toolbox.js';

/** A client may give up on a call that stays silent, so progress is sent at this pace even when there is no news. */
const PROGRESS_EVERY_MS = 500;

/** One is dear to make, and over HTTP each request has a server of its own. */
const jsonSchemaValidator = new AjvJsonSchemaValidator();

export function createMcpServer(toolbox: Toolbox, cancelled?: AbortSignal): McpServer {
  const mcp = new McpServer(
    { name: 'rsm', version: manifest.version },
    { capabilities: { tools: {} }, jsonSchemaValidator },
  );
  // Not registerTool, which would answer bad arguments in the SDK's words and not in each tool's own shape.
  mcp.server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: toolbox.tools.map(({ name, description, input }) => ({
      name,
      description,
      inputSchema: z.toJSONSchema(input, {
        io: 'input',
        unrepresentable: 'any',
        target: 'draft-7',
      }) as Tool['inputSchema'],
    })),
  }));

  mcp.server.setRequestHandler(CallToolRequestSchema, async ({ params }, extra) => {
    const { name, arguments: args = {}, _meta: { progressToken } = {} } = params;
    let [progress, message] = [0, 'working'];
    const report = (): void => {
      if (progressToken === undefined) return;
      const notice = { progressToken, progress: ++progress, message };
      extra.sendNotification({ method: 'notifications/progress', params: notice }).catch(() => undefined);
    };
    const timer = setInterval(report, PROGRESS_EVERY_MS);
    const { reply } = await toolbox.call(name, args.unreadable instanceof Error ? args.unreadable : args, {
      signal: cancelled ?? extra.signal,
      progress(news) {
        message = news;
        if (progress === 0) report();
      },
    });
    clearInterval(timer);
    return { content: [{ type: 'text', text: JSON.stringify(reply, null, 2) }], structuredContent: { ...reply } };
  });
  return mcp;
}
