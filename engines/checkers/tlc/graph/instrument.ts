/**
 * Makes a model print its own steps, since TLC's dumps lack the choices. Each call and each `\E` leaves a mark in one of
 * TLC's registers, and a constraint prints the marks with each step. Every line keeps its number.
 */
import { Refusal } from '../../../evidence.js';
import { namesIn } from '../../../languages/tla/config.js';
import { aligned, inserted } from '../../../languages/tla/layout.js';
import { calledBy, namesUsed } from '../../../languages/tla/meanings.js';
import { endOf, type Module, type TlaModel } from '../../../languages/tla/model.js';
import { narrowedTo, withLines } from '../../../languages/tla/narrow.js';
import { LISTS } from '../../../languages/tla/shapes.js';
import { nextOf, stepOf } from '../../../languages/tla/steps.js';
import { endOfCode, nodesIn } from '../../../languages/tla/syntax.js';
import { extended, type ScopedNode } from '../../../languages/tla/terms.js';
import { sitesIn, type Site } from './sites.js';

/**
 * TLC takes each branch of a disjunction with all that follows it, so the second branch of RsmMark runs just as TLC backs
 * out of the first. Where an action is only evaluated, as under ENABLED, it may never run: RsmQuietly tidies up there.
 */
const MARKS = String.raw`---- MODULE RsmMarks ----
LOCAL INSTANCE TLC
LOCAL INSTANCE Naturals
LOCAL INSTANCE Sequences
LOCAL Trail == 711
LOCAL Inside == 712
RsmStart(trail) == TLCSet(Trail, trail)
RsmMark(mark) == \E old \in {TLCGet(Trail)} : TLCSet(Trail, Append(old, mark)) \/ (TLCSet(Trail, old) /\ FALSE)
RsmQuietly(value) == (CHOOSE both \in {<<TLCGet(Trail), value>>} : TLCSet(Trail, both[1]))[2]
RsmOnState(state, inside, most) ==
  IF Len(TLCGet(Trail)) > 0 THEN TLCSet(Inside, inside)
  ELSE inside /\ IF TLCGet("distinct") <= most THEN PrintT(<<"RsmInitial", state, "RsmEnd">>)
                 ELSE ~PrintT(<<"RsmMore", "RsmEnd">>)
RsmOnStep(from, to, allowed, most) ==
  \E kept \in {TLCGet(Inside) /\ allowed} :
    /\ PrintT(<<"RsmFrom", from, "RsmTo", to, "RsmBy", <<kept, TLCGet(Trail)>>, "RsmEnd">>)
    /\ kept /\ TLCGet("distinct") <= most
====
`;

/** What it takes to read the output. */
export interface Legend {
  /** A mark is `<<n, values>>` for the site `n - 1`. A call has `<<n>>` before it, and its values only after it. */
  sites: Site[];
  /** For a step that no call names. */
  fallback: string;
  /** The actions that go by their instances too, as in `Left!Send`. */
  ambiguous: string[];
  variables: string[];
}

export interface Instrumented {
  /** It checks nothing. */
  model: TlaModel;
  /** The modules to write, by name. */
  texts: Map<string, string>;
  legend: Legend;
  /** Names that an edge has, if the action is ever taken. */
  actions: string[];
}

interface Wrap extends ScopedNode {
  before: string;
  after: string;
}

export function instrumented(model: TlaModel, maxStates: number, onlyNames = false): Instrumented {
  const { root, modules, config } = model;
  const next = nextOf(model);
  const unread = modules.find(({ tree }) => !tree);
  if (!next || !root.tree) {
    const why = unread ? `its grammar cannot read ${unread.file.path}` : 'it finds no NEXT, and no [][Next]_vars';
    throw new Refusal('unsupported', `rsm cannot name the steps of ${root.file.path}: ${why}`);
  }
  const { sites, values, ambiguous, innermost } = sitesIn(model, stepOf(model, next), onlyNames);
  const marked = [next, ...sites].flatMap(({ node, scope }) =>
    scope.module.definitions.filter((each) => each.node.start <= node.start && node.start < each.node.end),
  );
  const loud = values.filter((term) => {
    const names = namesUsed(model, term);
    return marked.some(({ name }) => names.has(name));
  });
  const wraps: Wrap[] = [
    { ...next, before: '(RsmMark(<<0>>) /\\ (', after: '))' },
    ...sites.map(wrapOf),
    ...[...new Map(loud.map((term) => [term.node, term])).values()].map((term) => ({
      ...term,
      before: 'RsmQuietly(',
      after: ')',
    })),
  ];

  const variables = extended(modules, root).flatMap((module) => module.variables.map(({ name }) => name));
  const state = (prime: string): string => `<<${variables.map((name) => name + prime).join(', ')}>>`;
  const [inside, allowed] = (['CONSTRAINT', 'ACTION_CONSTRAINT'] as const).map(
    (section) => `RsmQuietly(${['TRUE', ...namesIn(config, section)].join(' /\\ ')})`,
  );
  const most = Math.min(maxStates, 2 ** 31 - 1);
  const closing = [
    'ASSUME RsmStart(<<>>)',
    `RsmState == RsmOnState(${state('')}, ${inside}, ${most})`,
    `RsmStep == RsmOnStep(${state('')}, ${state("'")}, ${allowed}, ${most})`,
  ];

  const texts = new Map([['RsmMarks', MARKS]]);
  for (const module of modules) {
    const own = wraps.filter(({ scope }) => scope.module === module);
    if (module === root || own.length > 0) texts.set(module.stem, textOf(module, own, module === root ? closing : []));
  }
  const bare = narrowedTo(model, undefined, ['CONSTRAINT', 'ACTION_CONSTRAINT', 'SYMMETRY', 'VIEW']);
  return {
    model: { ...bare, config: withLines(bare.config, ['CONSTRAINT RsmState', 'ACTION_CONSTRAINT RsmStep']) },
    texts,
    actions: innermost.filter((name) => !ambiguous.includes(name)),
    legend: { sites, fallback: namesIn(config, 'NEXT')[0] ?? calledBy(next.node) ?? 'Next', ambiguous, variables },
  };
}

/** An argument is evaluated last, since the action may have a guard that it needs. */
function wrapOf(site: Site, index: number): Wrap {
  const values = [...(site.call?.instancePicks ?? []), ...site.picks].map(([, expression]) => expression);
  const mark = `RsmMark(<<${index + 1}, <<${values.join(', ')}>> >>)`;
  if (!site.call) return { ...site, before: `(${mark} /\\ (`, after: '))' };
  return { ...site, before: `(RsmMark(<<${index + 1}>>) /\\ `, after: ` /\\ ${mark})` };
}

function textOf(module: Module, wraps: Wrap[], closing: string[]): string {
  const { file, tree } = module;
  const heading = tree?.children.findLast(({ type }) => type === 'header_line' || type === 'extends');
  // Of two on the same text, the earlier is the outer.
  const outerFirst = wraps.toSorted((a, b) => a.node.start - b.node.start || endOfCode(b.node) - endOfCode(a.node));
  const edits = [
    inserted(heading ? endOfCode(heading) : 0, ' LOCAL INSTANCE RsmMarks '),
    ...outerFirst.toReversed().map(({ node, after }) => inserted(endOfCode(node), after)),
    ...outerFirst.map(({ node, before }) => inserted(node.start, before)),
    inserted(endOf(module), `${closing.join(' ')} `),
  ];
  const lists = (tree ? nodesIn(tree) : []).filter(({ type }) => LISTS[type]);
  const { start, end, text } = aligned(file.text, lists, edits);
  return file.text.slice(0, start) + text + file.text.slice(end);
}
