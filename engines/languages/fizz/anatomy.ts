/** A spec's actions, properties and fairness. Their meaning is their form, with each helper put in for its name. */
import { dirname, join } from 'node:path';
import type { Action, AnatomyReader, Part } from '../../anatomy.js';
import { DEADLOCK_FREE } from '../../kit/deadlock.js';
import { sha256 } from '../../kit/sources.js';
import { isProperty, nameOf } from './assertions.js';
import { digestOfWords } from './expression-form.js';
import { frontMatterOf, starFiles } from './source.js';
import { everyStatement, indexOf, isInit, statementsIn, variablesOf, type SourceStatement } from './syntax.js';

const NAME = /^[\p{L}_][\p{L}\w]*$/u;

export const anatomyOf: AnatomyReader = ({ spec, sources }) => {
  const top = statementsIn(spec.text);
  const modules = starFiles(spec, sources).flatMap((path) => statementsIn(sources.read(path).text));
  const definitions = new Definitions([...modules, ...top], variablesOf(spec.text));

  const yaml = join(dirname(spec.path), 'fizz.yaml');
  const settings = [frontMatterOf(spec.text), sources.has(yaml) ? sources.read(yaml).text : ''].join('\n');
  const setting = (key: string): string | undefined =>
    new RegExp(`^\\s*${key}\\s*:[ \\t]*["']?([^\\s"'#]*)`, 'im').exec(settings)?.[1]?.toLowerCase();
  const propertyOf = (statement: SourceStatement): Part => {
    const words = wordsOf(statement);
    // That setting decides how a liveness property is checked, and whether at all.
    const mode = words.includes('eventually') ? (setting('liveness') ?? 'strict') : '';
    return { name: nameOf(statement) ?? words.join(' '), meanings: [definitions.meaningOf(statement) + mode] };
  };

  const written = top
    .flatMap((outer) =>
      (outer.keyword === 'role' ? outer.body : [outer]).map((statement) => ({
        statement,
        own: statement.name ?? '',
        qualified: outer === statement ? (statement.name ?? '') : `${String(outer.name)}.${String(statement.name)}`,
      })),
    )
    .filter(({ statement }) => statement.keyword === 'action' && !isInit(statement));
  const named = written.map((each) => ({
    ...each,
    name: written.some((other) => other !== each && other.own === each.own) ? each.qualified : each.own,
  }));
  return {
    step: 'crash',
    actions: named.map(({ name, own }): Action => ({ names: [name], labels: [own, `${own} (continued)`] })),
    helpers: written.map(({ qualified }) => qualified),
    properties: [
      ...top
        .filter(isProperty)
        .flatMap((each) => (each.keyword === 'invariants' ? each.body : each))
        .map(propertyOf),
      ...(setting('deadlock_?detection') === 'false' ? [] : [{ name: DEADLOCK_FREE, meanings: [DEADLOCK_FREE] }]),
    ],
    fairness: named.flatMap(({ name, qualified, statement }) => {
      const [own, ...choices] = everyStatement([statement]).map(fairnessOf);
      const text = [own ?? [], ...choices.map((choice) => (choice ? `a ${choice} choice` : []))].flat().join(', ');
      return text ? { name, text, meanings: [`${qualified} ${text}`] } : [];
    }),
    meaningsOfConstant: (name) => definitions.meaningsOfName(name),
  };
};

function wordsOf({ tokens }: SourceStatement): string[] {
  return tokens.map(({ text }) => text);
}

function fairnessOf(statement: SourceStatement): string | undefined {
  const words = wordsOf(statement);
  const at = words.indexOf('fair');
  if (at < 0 || !words.slice(at).some((word) => /^(action|any|oneof)$/.test(word))) return undefined;
  return words[at + 1] === '<' ? words[at + 2] : 'weak';
}

/** The functions and constants of a spec and its modules. A role's function goes by its name after a dot. */
class Definitions {
  private readonly statements = new Map<string, SourceStatement[]>();
  private readonly known = new Map<string, string>();
  private readonly open: string[] = [];

  constructor(
    top: SourceStatement[],
    private readonly variables: string[],
  ) {
    const isFunction = ({ keyword = '' }: SourceStatement): boolean => /^(func|def)$/.test(keyword);
    const add = (name: string, statement: SourceStatement): unknown =>
      this.statements.set(name, [...(this.statements.get(name) ?? []), statement]);
    for (const statement of top) {
      const { keyword, name = '', tokens, body } = statement;
      if (isFunction(statement)) add(name, statement);
      else if (keyword === 'role') for (const each of body.filter(isFunction)) add(`.${String(each.name)}`, each);
      else if (!keyword && tokens[0])
        for (const each of new Set([tokens[0].text, ...boundBy(statement)])) add(each, statement);
    }
  }

  meaningsOfName(name: string): string[] {
    const statements = this.statements.get(name);
    if (!statements) return [];
    if (this.open.includes(name)) return [`recursion ${this.open.length - this.open.indexOf(name)}`];
    let meaning = this.known.get(name);
    if (meaning === undefined) {
      this.open.push(name);
      meaning = statements.map((each) => this.meaningOf(each)).join();
      this.known.set(name, meaning);
      this.open.pop();
    }
    return [meaning];
  }

  /** Its own name, and the names that it binds, count only by their places. */
  meaningOf(whole: SourceStatement): string {
    const locals = everyStatement([whole])
      .flatMap(boundBy)
      .filter((name) => !this.variables.includes(name));
    const numbers = new Map<string, number>();
    const numbered = (name: string): string =>
      `local ${numbers.set(name, numbers.get(name) ?? numbers.size).get(name) ?? 0}`;
    const digestOf = (statement: SourceStatement, from = 0): string => {
      const tokens = statement.tokens.filter(
        ({ text }, at, all) => at >= from && !(text === ',' && /^[\]}]$/.test(all[at + 1]?.text ?? '')),
      );
      const words = tokens.map(({ text }) => text);
      return digestOfWords(words, (word, at) => {
        if (words[at - 1] === '.') return this.meaningsOfName(`.${word}`)[0] ?? word;
        const isKeyword = words[at + 1] === '=' && tokens[at]?.depth !== 0 && !statement.name;
        if (isKeyword || !NAME.test(word)) return word.replace(/^'([^'"\\]*)'$/, '"$1"');
        if (word === statement.name || locals.includes(word)) return numbered(word);
        return this.meaningsOfName(word)[0] ?? word;
      });
    };
    // A constant means what its value does.
    if (!whole.keyword && whole.tokens[1]?.text === '=') return digestOf(whole, 2);
    const formOf = (statement: SourceStatement): unknown[] => [
      digestOf(statement),
      statement.body.filter((each) => !isDocumentation(each)).map(formOf),
    ];
    return sha256(JSON.stringify(formOf(whole)));
  }
}

function isDocumentation({ tokens: [first, second] }: SourceStatement): boolean {
  return !second && /^["']/.test(first?.text ?? '');
}

/** The parameters, the targets of an assignment, and the variables of loops, choices and lambdas. */
function boundBy(statement: SourceStatement): string[] {
  const { keyword, name, tokens } = statement;
  const line = wordsOf(statement)
    .map((word) => (/^["']/.test(word) ? '"' : word))
    .join(' ');
  const assignment = indexOf(tokens, '=');
  const lists = [
    ...[...line.matchAll(/\b(?:for|any|oneof) ([\p{L}\w ,()]+?) in\b|\blambda ([\p{L}\w ,]+) :/gu)].map(
      ([, loop, lambda]) => loop ?? lambda,
    ),
    ...(name ? [...line.matchAll(/(?<=[(,] )[\p{L}\w]+/gu)].flat() : []),
    !keyword && assignment < tokens.length ? /^[\p{L}\w ,()]+?(?= = )/u.exec(line)?.[0] : undefined,
  ];
  return lists.flatMap((list = '') => list.split(' ')).filter((word) => NAME.test(word));
}
