/** The fields of the replies of rsm's own tools. docs/output.md has those that lie deeper. */
import { z } from 'zod';
import { EXIT_CODES, type Verdict } from '../../verdict/result.js';

export const OBJECT = z.looseObject({});
export const TEXTS = z.array(z.string());
const OBJECTS = z.array(OBJECT);

const OUTCOME = {
  verdict: z.enum(Object.keys(EXIT_CODES) as Verdict[]),
  exitCode: z.number(),
  reason: z.string().nullable(),
  message: z.string(),
  warnings: TEXTS,
};
const CAUSE = { advice: z.string().nullable(), location: OBJECT.nullable() };
const SHORT = { text: z.string(), whole: OBJECT };

export const RESULT = {
  ...OUTCOME,
  ...CAUSE,
  properties: OBJECTS,
  bounds: OBJECTS,
  secondOpinion: OBJECT.nullable(),
  stats: OBJECT,
  trace: OBJECT.nullable(),
  ...SHORT,
};

export const SIMULATION = { ...RESULT, seed: z.string().nullable(), simulation: OBJECT };

export const WALK = { ...OUTCOME, answers: OBJECTS, end: OBJECT, trace: OBJECT.nullable(), ...SHORT };

export const SWEEP = { ...OUTCOME, results: OBJECTS, skipped: OBJECTS, ...SHORT };

export const MUTATION = {
  ...OUTCOME,
  ...CAUSE,
  score: z.number().nullable(),
  properties: OBJECTS,
  mutants: OBJECTS,
  survived: OBJECTS,
  undecided: OBJECTS,
  whole: OBJECT,
};

export const DIFF = {
  ...OUTCOME,
  ...CAUSE,
  gained: OBJECT.nullable(),
  lost: OBJECT.nullable(),
  actions: OBJECT,
  properties: OBJECT,
  fairness: OBJECT,
  constants: OBJECT,
  results: OBJECTS,
  ...SHORT,
};

export const CHECKUP = { ...OUTCOME, engines: OBJECTS };
