/** The tools that a server offers, and the one way to call them. */
import { Refusal } from '../../engines/evidence.js';
import { isObject } from '../../engines/kit/json.js';
import { Float, parseExact } from '../../engines/kit/exact-json.js';
import { describeIssues, readZ3Limits } from './config.js';
import { listingOf } from './listing.js';
import { Replies } from './replies.js';
import { enterRoot } from './root.js';
import type { Answer, Control, Listing, Order, Service } from './service.js';
import { BadArguments, type Call, type Tool } from './tool.js';
import { CHAIN_TOOLS } from './tools/chains.js';
import { CLAIM_TOOLS } from './tools/claims.js';
import { MACHINE_TOOLS, machineFailure } from './tools/machine.js';
import { OWN_TOOLS } from './tools/own.js';
import { Z3_TOOLS } from './tools/z3.js';

const GROUPS = new Map(
  Object.entries({ rsm: OWN_TOOLS, machine: MACHINE_TOOLS, claims: [...CHAIN_TOOLS, ...CLAIM_TOOLS], z3: Z3_TOOLS }),
);

export interface ToolboxOptions {
  root: string;
  dataOnly: boolean;
  /** Groups, or single tools. The default is all. */
  tools?: string[];
}

type Outcome = Omit<Answer, 'text'> & {
  reply: object;
  /** The tool that gave it, unless something was thrown. */
  tool?: Tool;
  isFull?: boolean;
};

export class Toolbox implements Service {
  readonly listing: Listing[];
  private readonly tools: Tool[];
  private readonly replies = new Replies();
  private readonly surroundings: Omit<Call, keyof Control>;

  constructor({ root, dataOnly, tools = [...GROUPS.keys()] }: ToolboxOptions) {
    const chosen = [...new Set(tools.flatMap(toolsNamed))].filter(
      ({ effect }) => !(dataOnly && effect === 'runs-code'),
    );
    this.tools = [...chosen, this.replies.reader];
    // Without rsm's own tools a server is not meant to run specs, so `visualise` must not do so either.
    const isDataOnly = dataOnly || !chosen.some((each) => OWN_TOOLS.includes(each));
    this.listing = this.tools.map((each) => listingOf(each, isDataOnly));
    const z3 = readZ3Limits();
    const rootNames = enterRoot(root);
    this.surroundings = { confinement: { root: process.cwd(), dataOnly: isDataOnly }, rootNames, z3 };
  }

  async call(order: Order, control: Control): Promise<Answer> {
    const { reply, tool, isFull, ...status } = await this.run(order, control);
    if (order.over === 'http') return { ...status, text: JSON.stringify(reply) };
    const arranged = (): object => tool?.failuresFirst?.(reply) ?? reply;
    const short = isFull ? undefined : tool?.short?.(reply);
    if (!short) return { ...status, text: this.replies.fit(reply, arranged) };
    const whole = this.replies.offer(reply);
    return { ...status, text: this.replies.fit({ ...short, whole }, () => ({ ...tool?.short?.(arranged()), whole })) };
  }

  private async run(order: Order, control: Control): Promise<Outcome> {
    const { name } = order;
    const tool = this.tools.find((each) => each.name === name);
    if (!tool) {
      const message = `this server has no tool ${name.slice(0, 100)}; it has ${this.tools.map((each) => each.name).join(', ')}`;
      const reply = machineFailure(Object.assign(new Error(message), { name: 'UnknownTool' }));
      return { reply, failed: true, misuse: 'unknown-tool' };
    }
    try {
      const parsed = tool.input.safeParse(withPlainNumbers(argumentsOf(order)));
      if (!parsed.success) throw new BadArguments(describeIssues(parsed.error));
      const reply = await tool.run(parsed.data, { ...this.surroundings, ...control });
      const isFull = isObject(parsed.data) && parsed.data.full === true;
      return { reply, failed: tool.failed?.(reply) ?? false, tool, isFull };
    } catch (error) {
      return {
        reply: tool.failure(error instanceof Error ? error : new Error(String(error))),
        failed: !(tool.judgesInput && error instanceof Refusal),
        misuse: error instanceof BadArguments ? 'bad-arguments' : undefined,
      };
    }
  }
}

function toolsNamed(name: string): Tool[] {
  const tools = GROUPS.get(name) ?? [...GROUPS.values()].flat().filter((each) => each.name === name);
  if (tools.length > 0) return tools;
  throw new Refusal('bad-usage', `--tools takes ${[...GROUPS.keys()].join(', ')} or the name of a tool, not "${name}"`);
}

function argumentsOf({ json, over }: Order): unknown {
  try {
    const value = parseExact(json);
    return over === 'mcp' ? ((value as { params: { arguments?: unknown } }).params.arguments ?? {}) : value;
  } catch (error) {
    throw new BadArguments(`the arguments are not valid JSON: ${(error as Error).message}`);
  }
}

/** A limit of `30.0` is just thirty. Only data, which lies deeper, keeps the difference. */
function withPlainNumbers(args: unknown): unknown {
  if (!isObject(args)) return args;
  return Object.fromEntries(
    Object.entries(args).map(([key, value]) => [key, value instanceof Float ? value.value : value]),
  );
}
