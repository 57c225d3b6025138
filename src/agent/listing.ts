/** What a client is told of a tool. */
import { z } from 'zod';
import type { Listing } from './service.js';
import type { Tool } from './tool.js';

export function listingOf({ name, title, description, input, output, effect }: Tool, isDataOnly: boolean): Listing {
  // A spec that is code can do whatever its user can, and a client may run a read-only tool without asking.
  const runsCode = effect === 'runs-code' || (effect === 'runs-specs' && !isDataOnly);
  const isReadOnly = !runsCode && effect !== 'appends';
  // A failure, a short form and a reply that was cut each lack some of the fields.
  const reply = z.looseObject({ ...output, cut: z.looseObject({}) }).partial();
  return {
    name,
    description,
    inputSchema: schemaOf(input),
    outputSchema: schemaOf(reply),
    annotations: {
      title,
      readOnlyHint: isReadOnly,
      destructiveHint: runsCode,
      idempotentHint: isReadOnly,
      openWorldHint: runsCode,
    },
  };
}

function schemaOf(type: z.ZodType): object {
  const json = z.toJSONSchema(type, {
    io: 'input',
    unrepresentable: 'any',
    target: 'draft-7',
    // The listing fills an agent's context, so it leaves out what goes without saying.
    override({ jsonSchema: schema }) {
      if (schema.maximum === Number.MAX_SAFE_INTEGER) delete schema.maximum;
      if (schema.minimum === Number.MIN_SAFE_INTEGER) delete schema.minimum;
      for (const key of ['additionalProperties', 'properties', 'items'] as const)
        if (JSON.stringify(schema[key]) === '{}') Reflect.deleteProperty(schema, key);
      delete schema.propertyNames;
      const [some, none] = schema.anyOf ?? [];
      if (none?.type === 'null' && Object.keys(some ?? {}).join() === 'type')
        Object.assign(schema, { anyOf: undefined, type: [some?.type, 'null'] });
    },
  });
  // Every dialect reads it alike, and some clients refuse a schema that names another than their own.
  return { ...json, $schema: undefined };
}
