/** The tool of jazz-z3-mcp. */
import { z } from 'zod';
import { solve } from '../../constraints/solve.js';
import { tool } from '../tool.js';
import { OBJECT } from './outputs.js';

export const Z3_TOOLS = [
  tool({
    name: 'z3_check',
    title: 'Solve constraints',
    effect: 'reads',
    output: {
      status: z.enum(['sat', 'unsat', 'unknown', 'timeout', 'error']),
      sat: z.union([z.boolean(), z.literal('timeout')]),
      model: OBJECT,
      vacuous: z.boolean(),
      error: z.string(),
    },
    description:
      "Decides whether constraints can all hold together. Act on `status`: sat (with a model), unsat, unknown, timeout or error. Only unsat is a proof, and not with `vacuous`, which says that the constraints before a last Not(...) contradict each other; `sat` is false for unknown and error too. Constraints are written as for Z3's Python API, with == != < <= > >= + - * / % **, And, Or, Not, Xor, Implies, If, Distinct, Sum, Product, Abs, ToReal, ToInt, ForAll and Exists. They are parsed, never run.",
    input: z.object({
      variables: z.array(z.object({ name: z.string(), type: z.enum(['Int', 'Real', 'Bool']) })),
      constraints: z.array(z.string()),
    }),
    async run(set, { z3, signal }) {
      for (const part of ['variables', 'constraints'] as const) {
        const [count, most] = [set[part].length, z3[`max_${part}`]];
        if (count > most) throw new Error(`too many ${part}: ${count}, and max_${part} is ${most}`);
      }
      const solution = await solve(set, { timeoutMs: 1000 * z3.solver_timeout_seconds, signal });
      const { status } = solution;
      if (status === 'sat') return { sat: true, model: solution.model, status };
      if (status === 'timeout') return { sat: 'timeout', status };
      return status === 'unsat' ? { sat: false, ...solution } : { sat: false, error: solution.message, status };
    },
    failed: ({ status }) => status === 'error',
    failure: ({ message }) => ({ sat: false, error: message, status: 'error' }),
  }),
];
