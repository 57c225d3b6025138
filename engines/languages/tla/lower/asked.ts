/** Lowers a model together with expressions that its user gives, which no file holds. */
import type { LoweredModel } from '../../../core/front-end.js';
import { Refusal, type SourceLocation } from '../../../evidence.js';
import type { Sources } from '../../../kit/sources.js';
import { tokenise } from '../lexer.js';
import { endOf, type TlaModel } from '../model.js';
import { withDefinition } from '../narrow.js';
import { placeIn } from '../pluscal/model.js';
import { lowerModel } from './index.js';

const NAME = 'RsmExpression';

/**
 * Each expression is about one state, and becomes an invariant that is named by its text. Throws a Refusal for a fault
 * in the model, and one of the reason `bad-usage` for a fault in an expression.
 */
export function lowerWithExpressions(model: TlaModel, sources: Sources, expressions: string[]): LoweredModel {
  const texts = new Map(expressions.map((text, index) => [`${NAME}${index}`, text]));
  let asked = withModelValues(model, expressions);
  for (const [name, text] of texts) {
    const before = asked.root;
    asked = withDefinition(asked, `${name} ==\n${text.replace(/^/gm, '  ')}\n`, `INVARIANT ${name}`);
    if (before.tree && asked.root.tree?.children.length !== before.tree.children.length + 1)
      throw new Refusal('bad-usage', `${text} is not a TLA+ expression`);
  }

  let lowered: LoweredModel;
  try {
    lowered = lowerModel(asked, sources);
  } catch (error) {
    if (!(error instanceof Refusal) || expressions.length === 0) throw error;
    // This throws if the fault is the model's own.
    lowerModel(model, sources);
    const { reason, message } = error.problem;
    const cause = message.replace(new RegExp(`${NAME}\\d+`, 'g'), (name) => String(texts.get(name)));
    const isLevel = /, and INVARIANT takes at most/.exec(cause);
    throw new Refusal(
      reason === 'unsupported' ? reason : 'bad-usage',
      isLevel ? `${cause.slice(0, isLevel.index)}, and not about one state` : `in ${expressions.join(', ')}: ${cause}`,
    );
  }

  const { specification } = lowered;
  for (const each of [...specification.invariants, ...specification.symbols])
    each.name = texts.get(each.name) ?? each.name;
  const end = placeIn(model.root, endOf(model.root));
  const isAdded = (at: SourceLocation | null): boolean => at?.file === end.file && at.line >= end.line;
  specification.locations = specification.locations.map((at) => (isAdded(at) ? null : at));
  return lowered;
}

/** A model value is named only in the configuration, but a user who has seen it in a trace will write it. */
function withModelValues(model: TlaModel, expressions: string[]): TlaModel {
  const namesIn = (text: string): string[] =>
    [...tokenise(text)].flatMap(({ kind, text: name }) => (kind === 'name' ? name : []));
  const used = new Set(expressions.flatMap(namesIn));
  const values = model.config.constants.flatMap(({ kind, value }) =>
    kind === 'substitution' ? [] : namesIn(value.text),
  );
  const isUndeclared = (name: string): boolean =>
    !/^(\d+|TRUE|FALSE)$/.test(name) &&
    model.modules.every(({ constants, variables, definitions }) =>
      [...constants, ...variables, ...definitions].every((each) => each.name !== name),
    );
  return [...new Set(values)]
    .filter((name) => used.has(name) && isUndeclared(name))
    .reduce((each, name) => withDefinition(each, `CONSTANT ${name}\n`, `CONSTANT ${name} = ${name}`), model);
}
