/** A spec's directives may stand in two files. Its arguments decide which the second is, and either may name the checker. */
import type { Checker, Mode } from '../../engines/checker.js';
import { Refusal } from '../../engines/evidence.js';
import type { Surroundings } from '../../engines/language.js';
import type { Question } from '../../engines/question.js';
import { namedBy, settleArguments, type Request } from './arguments.js';
import { confineChecker, confinePath, type Confinement } from './confinement.js';
import { chooseForModel, type Choice } from './engine.js';
import { argumentsFor } from './foreign-flags.js';
import { joinHeaders, type Header } from './header.js';
import type { LoadedSpec } from './load.js';
import type { ModelArgs } from './model.js';
import { argumentsOf, builtinIfNeeded, type Arguments } from './own-flags.js';
import { flagsOf, standInFor } from './stand-in.js';

/** What the caller and the project file say. */
export interface Wishes extends Arguments {
  engine?: string;
  inSweep?: boolean;
  modelArgs?: ModelArgs;
  config?: string;
  confinement?: Confinement;
  question?: Question;
}

export interface CheckerRequest {
  choice: Choice;
  checker: Checker;
  request: Request;
}

/** The checker and the request for its arguments, under the whole header. `onChoice` hears of each checker tried. */
export async function underWholeHeader(
  spec: LoadedSpec,
  mode: Mode,
  wishes: Wishes,
  surroundings: Surroundings,
  onChoice?: (choice: Choice) => void,
): Promise<CheckerRequest> {
  const { inSweep, modelArgs, config, confinement, question } = wishes;
  const requestTo = async (choice: Choice, header: Header): Promise<CheckerRequest> => {
    const { checker } = await choice.entry.load();
    const { grammar } = checker;
    const commandLine = await argumentsFor(grammar, argumentsOf(wishes), inSweep);
    const given = { commandLine, config, modelArgs, confined: Boolean(confinement), isQuestion: Boolean(question) };
    return { choice, checker, request: { path: spec.file.path, grammar, header, mode: choice.mode, ...given } };
  };
  const under = async (written: Header): Promise<CheckerRequest> => {
    const byDefault = await chooseForModel({ ...spec, header: written }, mode, wishes);
    const { choice, header } = builtinIfNeeded(spec.entry, byDefault, written, wishes) ?? {
      choice: byDefault,
      header: written,
    };
    onChoice?.(choice);
    const usual = await requestTo(choice, header);
    const other = standInFor(spec.entry, usual, confinement);
    const offered = other && (await requestTo(other, header));
    // With a flag that only the default checker has, what the user needs to hear is that it is missing.
    const chosen = offered && flagsOf(offered.request) ? offered : usual;
    onChoice?.(chosen.choice);
    if (confinement) confineChecker(spec.entry, chosen.choice.entry, confinement);
    return chosen;
  };

  const { file, language, header: own } = spec;
  const alone = await under(own);
  if (!language.secondHeader) return alone;
  const named = configIn(alone.request);
  const second = language.secondHeader(file, { ...surroundings, config: named });
  if (second === undefined) return alone;
  if (confinement) confinePath(second, confinement.root);
  const whole = await under(joinHeaders(file.path, own, surroundings.sources.read(second), language.header));
  if (configIn(whole.request) !== named) {
    throw new Refusal('bad-header', `${second} is a configuration, so its header may not name another`);
  }
  return whole;
}

function configIn(request: Request): string | undefined {
  const flags = settleArguments(request, () => undefined);
  return namedBy(flags, request.grammar, 'config') ?? request.config;
}
