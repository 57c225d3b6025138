import { basename } from 'node:path';
import type { Command } from 'commander';
import { Refusal } from '../../engines/evidence.js';
import { LONGEST_GRAPH, tooWide } from '../../engines/kit/graph-size.js';
import { isLongerThan } from '../../engines/kit/json.js';
import type { GraphResult } from '../conform/types.js';
import { renderResult } from '../report/result.js';
import type { Result } from '../verdict/result.js';
import { pickSpec } from './check.js';
import { commaList, graphOptions, withGraphOptions, withReport, type Context, type GraphFlags } from './options.js';
import { inputsOf, performOnce } from './run.js';

export function addGraphCommands(program: Command, context: Context): void {
  const { output } = context;
  withReport(withGraphOptions(program.command('graph')), 'dot, mermaid, html or json')
    .description("show a model's states, and the steps between them")
    .option('--only <variables>', 'merge the states that agree on these, given as a,b', commaList)
    .action(async (first: string, rest: string[], flags: GraphFlags & { only?: string[] }) => {
      const { spec, args } = await pickSpec([first, ...rest]);
      const [{ stateGraph }, { renderGraph }, { openGraphReports, withSizeWarnings }] = await Promise.all([
        import('../conform/graph.js'),
        import('../report/graph/index.js'),
        import('../report/graph/publish.js'),
      ]);
      const { report = [], only } = flags;
      const write = openGraphReports(report, await inputsOf([spec], context));
      output.publish = (found) => (write(found), []);
      await performOnce(
        output,
        async (tally) => {
          const found = await stateGraph(spec, graphOptions(flags, args, context, tally), only);
          if (output.json || report.some((request) => request.startsWith('json='))) assertWritable(found);
          return withSizeWarnings(found, report);
        },
        (result) => ('verdict' in result ? renderResult(result, output.palette) : renderGraph(result, output.palette)),
      );
    });

  withGraphOptions(program.command('traces'))
    .description('write short paths that cover every step of a model, as ITF')
    .option('--out-dir <folder>', 'where to write them (default: <name of the spec>-traces)')
    .action(async (first: string, rest: string[], flags: GraphFlags & { outDir?: string }) => {
      const { spec, args } = await pickSpec([first, ...rest]);
      const { outDir = `${basename(spec).replace(/(\.sm)?\.\w+$/, '')}-traces` } = flags;
      const [{ writeTraces }, { renderSummary }] = await Promise.all([
        import('../conform/traces.js'),
        import('../report/graph/index.js'),
      ]);
      await performOnce(
        output,
        (tally) => writeTraces(spec, outDir, graphOptions(flags, args, context, tally)),
        (result) => ('verdict' in result ? renderResult(result, output.palette) : renderSummary(result)),
      );
    });
}

function assertWritable(found: GraphResult | Result): void {
  if ('verdict' in found || !isLongerThan(LONGEST_GRAPH, found)) return;
  const { message } = tooWide(found.states.length);
  const advice = 'Leave out the large variables with --only <variables>, or take fewer states with --max-states';
  throw new Refusal('bad-input', `${message}, which is too much for JSON. ${advice}`);
}
