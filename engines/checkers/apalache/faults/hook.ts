/**
 * Loaded into Quint with --require. It mends the model on its way to the checker or the simulator, so that the one search
 * gives the true answer. Quint takes only text as input, and cannot print a flat module so that it reads back.
 */
import { realpathSync, writeFileSync } from 'node:fs';
import { sep } from 'node:path';
import type { CompiledStage } from '@informalsystems/quint/dist/src/cliCommands.js';
import { definition, headOf, renumbered } from '../../../languages/quint/expressions.js';
import {
  quintLibrary,
  type LookupDefinition,
  type QuintDef,
  type QuintLibrary,
} from '../../../languages/quint/library.js';
import { locationIn } from '../../../languages/quint/parse.js';
import { definednessModel } from './definedness.js';
import { domainOf } from './domains.js';
import { fairnessChecksOf } from './fairness.js';
import { FAIRNESS_INVARIANT, HOOK_VARIABLE, type HookReply, type HookRequest } from './protocol.js';
import { addTlcInvariants, linkSampledExpressions, replaceFlattening } from './quint-patches.js';
import { joined, mended, CheckedModule } from './rules.js';

const request = JSON.parse(process.env[HOOK_VARIABLE] ?? 'null') as HookRequest | null;
// QUINT_BIN may be a launcher, or another program altogether.
if (request && process.argv[1] && realpathSync(process.argv[1]).startsWith(request.root + sep)) {
  if (process.argv[2] === 'run') linkSampledExpressions(request.root, () => answer(request, { operations: [] }));
  else mendVerification(request);
}

function answer({ replyFile }: HookRequest, reply: HookReply): void {
  writeFileSync(replyFile, JSON.stringify(reply));
}

function mendVerification(asked: HookRequest): void {
  replaceFlattening(asked.root);
  const quint = quintLibrary(asked.root);
  const commands = quint('./cliCommands');
  const { compile } = commands;
  Object.assign(commands, {
    compile: async (stage: Parameters<typeof compile>[0]) =>
      (await compile(stage)).map((flat) => {
        try {
          // Flattening drops the definitions of types, which the analysis of a match needs.
          return mend(quint, { ...flat, table: new Map([...typesIn(stage), ...flat.table]) }, asked);
        } catch (error) {
          if (asked.definedness) throw error;
          // With no reply, rsm reports the faults that it could not avoid.
          return flat;
        }
      }),
  });

  // Quint crashes as it reads a trace that holds Int or Nat. rsm reads the trace's own file.
  const itf = quint('./itf');
  const { ofItf, ofItfNormalized } = itf;
  const lenient =
    (read: typeof ofItf): typeof ofItf =>
    (trace) =>
      JSON.stringify(trace).includes('"#unserializable"') ? [] : read(trace);
  Object.assign(itf, { ofItf: lenient(ofItf), ofItfNormalized: lenient(ofItfNormalized) });
}

function typesIn({ table, modules }: Pick<CompiledStage, 'table' | 'modules'>): [bigint, LookupDefinition][] {
  const declared = modules.flatMap(({ declarations }) => declarations).filter((each) => each.kind === 'typedef');
  const used = [...table].filter(([, { kind }]) => kind === 'typedef');
  return [...used, ...declared.map((each): [bigint, LookupDefinition] => [each.id, each])];
}

function mend(quint: QuintLibrary, stage: CompiledStage, asked: HookRequest): CompiledStage {
  const { definedness } = asked;
  const parse = (text: string): QuintDef =>
    quint('./parsing/quintParserFrontend').parseDefOrThrow(text, stage.idGen, new Map());
  const onTlc = (stage.args as { backend?: string }).backend === 'tlc';
  let model = new CheckedModule(
    renumbered(stage.mainModule.declarations as QuintDef[], (id) => id),
    onTlc,
  );
  const partial = model.partialOperations();
  const reply: HookReply = {
    operations: partial.map((node) => ({
      outside: domainOf(node, model, onTlc)?.outside ?? '',
      location: locationIn(stage.sourceMap, node.id),
    })),
  };

  if (definedness) {
    const watched = new Set(partial.filter((_, index) => definedness === 'all' || definedness.includes(index)));
    const declarations = joined(model, definednessModel(model, watched));
    model = new CheckedModule(
      declarations.filter(({ name }) => name !== 'q::temporalProps'),
      onTlc,
    );
    Object.assign(stage.args as object, { temporal: undefined });
  }
  const checks = asked.checksFairness ? fairnessChecksOf(model) : [];
  const invariants = checks.map(({ invariant }, index) =>
    definition('val', `${FAIRNESS_INVARIANT}${index}`, invariant),
  );
  reply.fairness = checks.map(({ assumption: { id, args } }) => ({
    action: args.map(headOf)[0] ?? '',
    location: locationIn(stage.sourceMap, id),
  }));
  model = new CheckedModule(joined(model, invariants), onTlc);

  const declarations = mended(model, parse) ?? ((definedness ?? checks[0]) && model.declarations);
  const result = declarations ? reanalysed(quint, stage, declarations) : stage;
  if (checks.length > 0)
    addTlcInvariants(
      asked.root,
      invariants.map(({ name }) => name),
    );
  answer(asked, reply);
  return result;
}

/** Apalache needs the type of every node. */
function reanalysed(quint: QuintLibrary, stage: CompiledStage, declarations: QuintDef[]): CompiledStage {
  const parser = quint('./parsing/quintParserFrontend');
  const module = renumbered({ ...stage.mainModule, declarations }, (old) => {
    const [id, place] = [stage.idGen.nextId(), stage.sourceMap.get(old)];
    if (place) stage.sourceMap.set(id, place);
    return id;
  });
  const resolved = parser.parsePhase3importAndNameResolution({ ...stage, modules: [module], errors: [] });
  const { modules, table, errors } = parser.parsePhase4toposort(resolved);
  // The result file still holds the author's modules, whose names must resolve too.
  const both = new Map([...stage.table, ...table]);
  const [complaints, analysis] = quint('./quintAnalyzer').analyzeModules(both, modules);
  // The modes and effects of the copies are of no matter to the checker.
  const ofTypes = complaints.filter(({ code, message }) => code === 'QNT000' && !message.includes('infer effect'));
  const [error] = [...errors, ...ofTypes];
  if (error) throw new Error(`rsm could not mend the model: [${error.code}] ${error.message}`);
  const hasInvariant = declarations.some(({ name }) => name === 'q::inv');
  // Quint passes q::inv on only if it knows of an invariant.
  const invariants = hasInvariant && stage.invariants.length === 0 ? ['true'] : stage.invariants;
  return { ...stage, ...analysis, table: both, invariants, mainModule: modules[0] as typeof module };
}
