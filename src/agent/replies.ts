/** Keeps each MCP reply small enough for an agent's context, and holds the rest until it is asked for. */
import { randomBytes } from 'node:crypto';
import { z } from 'zod';
import { excerpt, page, partAt, sizeOf, type Excerpt } from './excerpt.js';
import { BadArguments, tool, type Tool } from './tool.js';

/** Of a whole message, 40,000 characters, this leaves some for the envelope. */
const LARGEST_REPLY = 39_000;
/** The rest is for saying that it was cut. */
const ROOM = LARGEST_REPLY - 1000;
const MOST_HELD = 16;

export class Replies {
  private readonly held = new Map<string, object>();

  readonly reader: Tool = tool({
    name: 'read_more',
    description: 'Gives a part of a reply that was too long. That reply has `cut`, with its id and what was left out.',
    input: z.strictObject({
      id: z.string(),
      pointer: z.string().default('').describe('A JSON Pointer into the whole reply, such as /results/3/trace.'),
      from: z.int().min(0).default(0).describe('The first item, character or member to give.'),
    }),
    run: ({ id, pointer, from }) => {
      const whole = this.held.get(id);
      if (!whole) throw new BadArguments(`no reply has that id; this server holds the last ${MOST_HELD} that it cut`);
      const part = partAt(whole, pointer);
      const shown = part === undefined ? undefined : page(part, ROOM, pointer, from);
      if (!shown) throw new BadArguments(`the reply has nothing at ${pointer.slice(0, 200)}`);
      return { ...cutOf(id, shown), value: shown.value };
    },
    failure: ({ message }) => ({ error: message }),
  });

  /** Gives JSON. `arranged` gives the reply with what matters most at the front, which is what a cut keeps. */
  fit(reply: object, arranged: () => object): string {
    if (sizeOf(reply, LARGEST_REPLY) <= LARGEST_REPLY) {
      const [compact, text] = [JSON.stringify(reply), JSON.stringify(reply, null, 2)];
      return compact.length + JSON.stringify(text).length <= LARGEST_REPLY ? text : compact;
    }
    const [id, whole] = [randomBytes(8).toString('hex'), arranged()];
    this.held.set(id, whole);
    for (const old of [...this.held.keys()].slice(0, -MOST_HELD)) this.held.delete(old);
    const shown = excerpt(whole, ROOM) as Excerpt;
    return JSON.stringify({ ...cutOf(id, shown), ...(shown.value as object) });
  }
}

function cutOf(id: string, { gaps }: Excerpt): object {
  const note = 'This reply is incomplete. For any part that is omitted, call read_more with id, pointer and from.';
  return gaps.length > 0 ? { cut: { note, id, omitted: gaps } } : {};
}
