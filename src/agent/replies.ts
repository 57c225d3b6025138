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
    title: 'Read more of a reply',
    effect: 'reads',
    output: { value: z.unknown().describe('The part that was asked for.'), error: z.string() },
    description:
      'Gives all or a part of an earlier reply, by the id in its `whole` or its `cut`. A short form has `whole`. A reply that was too long has `cut`, which says what was left out.',
    input: z.strictObject({
      id: z.string(),
      pointer: z.string().default('').describe('A JSON Pointer into the whole reply, such as /results/3/trace.'),
      from: z.int().min(0).default(0).describe('The first item, character or member to give.'),
    }),
    run: ({ id, pointer, from }) => {
      const whole = this.held.get(id);
      if (!whole)
        throw new BadArguments(
          `no reply has that id; this server holds the last ${MOST_HELD} that it cut or shortened`,
        );
      const part = partAt(whole, pointer);
      const shown = part === undefined ? undefined : page(part, ROOM, pointer, from);
      if (!shown) throw new BadArguments(`the reply has nothing at ${pointer.slice(0, 200)}`);
      return { ...cutOf(id, shown), value: shown.value };
    },
    failure: ({ message }) => ({ error: message }),
  });

  /** Gives JSON. `arranged` gives the reply with what matters most at the front, which is what a cut keeps. */
  fit(reply: object, arranged: () => object): string {
    if (sizeOf(reply, LARGEST_REPLY) <= LARGEST_REPLY) return JSON.stringify(reply);
    const whole = arranged();
    const shown = excerpt(whole, ROOM) as Excerpt;
    return JSON.stringify({ ...cutOf(this.hold(whole), shown), ...(shown.value as object) });
  }

  /** What a short form says of its whole. A check may have taken minutes, so that can be had without another. */
  offer(whole: object): object {
    return { id: this.hold(whole), note: 'read_more gives the whole result.' };
  }

  private hold(reply: object): string {
    const id = randomBytes(8).toString('hex');
    this.held.set(id, reply);
    for (const old of [...this.held.keys()].slice(0, -MOST_HELD)) this.held.delete(old);
    return id;
  }
}

function cutOf(id: string, { gaps }: Excerpt): object {
  const note = 'This reply is incomplete. For any part that is omitted, call read_more with id, pointer and from.';
  return gaps.length > 0 ? { cut: { note, id, omitted: gaps } } : {};
}
