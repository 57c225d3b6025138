/** What steers a translation besides the algorithm. */
import { AlgorithmError } from './ast.js';

export interface Options {
  fairness?: 'wf' | 'sf' | 'wfNext' | 'nof';
  /** Stands for `wf`, unless a fairness option is given. */
  termination?: boolean;
  noDoneDisjunct?: boolean;
  /** Missing labels are added, and are no error. */
  label?: boolean;
  labelRoot?: string;
  /** Translators before version 1.5 never leave `pc` out. */
  keepsPc?: boolean;
  /** What the rest of the model mentions. */
  mentions?: ReadonlySet<string>;
  /** Repeats the official translator's faults. Such a translation is only compared, and never checked. */
  withOfficialFaults?: boolean;
  /** A fault of its early versions: an assigned value is never put in parentheses. */
  withoutParentheses?: boolean;
  /** The value of a variable that is declared without one. Its earliest versions had `{}`. */
  defaultValue?: string;
}

const STATEMENT = /PlusCal\s+options\s*\(([^)]*)\)/;
/** These change only the layout, or files other than the module. */
const IGNORED = /^(nocfg|unixEOL|debug|lineWidth)$/;
const WITH_VALUE = /^(labelRoot|lineWidth|version)$/;

/** Those of the file's `PlusCal options` statement. */
export function optionsIn(text: string): Options {
  const statement = STATEMENT.exec(text);
  const offset = statement?.index ?? 0;
  const words = [...(statement?.[1]?.match(/[^\s,]+/g) ?? [])];
  const options: Options = {};
  for (let word = words.shift(); word; word = words.shift()) {
    const name = word.replace(/^-/, '');
    const value = WITH_VALUE.test(name) ? words.shift() : '';
    if (value === undefined || /[^\w.]/.test(value))
      throw new AlgorithmError({ offset }, `the option ${name} needs a name or a number after it`);
    if (name === 'wf' || name === 'sf' || name === 'wfNext' || name === 'nof') {
      if (options.fairness)
        throw new AlgorithmError({ offset }, `the options ${options.fairness} and ${name} conflict`);
      options.fairness = name;
    } else if (name === 'termination' || name === 'noDoneDisjunct') options[name] = true;
    else if (name === 'label' || name === 'reportLabels') options.label = true;
    else if (name === 'labelRoot') options.labelRoot = value;
    else if (name === 'version') options.keepsPc = /^1\.[0-4]$/.test(value);
    else if (!IGNORED.test(name)) {
      const advice = 'The options are wf, sf, wfNext, nof, termination, noDoneDisjunct, label and labelRoot.';
      throw new AlgorithmError({ offset }, `"${word}" is no PlusCal option`, advice);
    }
  }
  return options;
}

/** The options that the official translator must have had, on its command line or by its age, to write a translation. */
export function optionsBehind(translation: string, algorithm: string): Options {
  const roots = [...translation.matchAll(/^(\w+)1(?:\(self\))? == \/\\ pc\b/gm)].map(([, root = '']) => root);
  return {
    // This changes nothing where no label is missing.
    label: true,
    labelRoot: roots.find((root) => !algorithm.includes(`${root}1`) && translation.includes(`"${root}1"`)),
    keepsPc: /^VARIABLES?[\w\s,]*\bpc\b/m.test(translation),
    noDoneDisjunct: !/UNCHANGED\s+vars\b/.test(translation),
  };
}
