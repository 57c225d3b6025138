/** Reads an rsm.json. schema/rsm.schema.json describes the same format for editors. */
import { existsSync } from 'node:fs';
import { dirname, isAbsolute, relative, resolve } from 'node:path';
import { stripComments } from 'jsonc-parser';
import { Refusal } from '../../engines/evidence.js';
import { JsonDocument, type Node } from '../../engines/kit/json-document.js';
import { pathFrom } from '../../engines/kit/path.js';
import { assertNothingLost, isFile, withNoComments } from '../../engines/kit/source.js';
import { Sources } from '../../engines/kit/sources.js';
import { builtinChecker, languageOf } from '../../engines/registry.js';
import { labelOf } from '../verdict/label.js';
import { isConfined, type Confinement } from './confinement.js';
import { millisecondsOf } from './duration.js';
import { checkerNamed, misfit } from './engine.js';
import { EXPECT_FORM, parseExpect, type Expectation } from './expectation.js';
import { isLibrary } from './libraries.js';
import type { ProjectModel, Project } from './model.js';
import { symmetryArguments } from './own-flags.js';

const FORMAT = 1;
const LARGEST_MATRIX = 1000;
const PROJECT_KEYS = new Set(['$schema', 'format', 'lib', 'exclude', 'timeout', 'minScore', 'models']);
const MODEL_KEYS = new Set([
  'spec',
  'config',
  'name',
  'engine',
  'args',
  'const',
  'expect',
  'found',
  'states',
  'properties',
  'actions',
  'reach',
  'symmetry',
  'minScore',
  'driver',
  'forbidden',
  'skip',
  'tooLarge',
]);

export function readProject(path: string, confinement?: Confinement): Project {
  const sources = new Sources();
  const saved = sources.read(path);
  const file = { ...saved, text: stripComments(saved.text, ' ') };
  assertNothingLost(file, withNoComments);
  try {
    const settings = new Reader(new JsonDocument(file), dirname(path), confinement).project();
    return { ...sources.digest(path), ...settings };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw new Refusal('bad-config', error.message, { location: error.problem.location });
  }
}

class Reader {
  constructor(
    private readonly json: JsonDocument,
    private readonly folder: string,
    private readonly confinement: Confinement | undefined,
  ) {}

  project(): Omit<Project, 'path' | 'sha256'> {
    const { json } = this;
    // A later format has other keys, so its number is the better complaint.
    const format = json.members(json.root).get('format');
    if (format && json.integer(format) !== FORMAT) throw json.fault(format, `this rsm reads only format ${FORMAT}`);
    const members = json.members(json.root, { names: PROJECT_KEYS, are: 'a key of a project file' });
    const timeout = members.get('timeout');
    const minScore = members.get('minScore');
    const timeoutMs = timeout && millisecondsOf(String(timeout.value));
    if (timeout && !timeoutMs) throw json.fault(timeout, 'must be a time such as "90s" or "5m"');
    return {
      libraries: this.list(members.get('lib')).map((node) => this.path(node, isLibrary, 'a folder or a jar')),
      exclude: this.list(members.get('exclude')).map((node) => this.text(node)),
      timeoutMs,
      minScore: minScore && this.percentage(minScore),
      models: distinct(this.list(members.get('models')).flatMap((node) => this.models(node))),
    };
  }

  private models(entry: Node): ProjectModel[] {
    const { json } = this;
    const members = json.members(entry, { names: MODEL_KEYS, are: 'a key of a model' });
    const optional = <T>(key: string, read: (node: Node) => T): T | undefined => {
      const node = members.get(key);
      return node && read(node);
    };
    const spec = optional('spec', (node) => this.path(node, isFile, 'a file'));
    if (spec === undefined) throw json.fault(entry, 'needs a "spec"');
    const language = languageOf(spec);
    if (!language) throw json.fault(entry, `${spec} is in no language that rsm reads`);
    const symmetry = members.get('symmetry');
    if (symmetry && language.name !== 'Quint') throw json.fault(symmetry, 'is only for Quint');
    const argsNode = members.get('args') ?? symmetry;
    const location = json.locate(entry);
    const model = {
      spec,
      config: optional('config', (node) => this.path(node, isFile, 'a file')),
      name: optional('name', (node) => this.text(node)),
      engine: optional('engine', (node) => {
        const name = this.text(node);
        if (!checkerNamed(language, name)) throw json.fault(node, misfit(language, name));
        return name;
      }),
      args: argsNode && {
        tokens: [
          ...(optional('args', (node) => this.list(node).map((each) => this.text(each))) ?? []),
          ...symmetryArguments(optional('symmetry', (node) => this.oneOrMore(node)) ?? []),
        ],
        location: json.locate(argsNode),
      },
      expect: optional('expect', (node) => this.verdict(node)),
      found: optional('found', (node) => this.verdict(node)),
      states: optional('states', (node) => json.integer(node, 0)),
      properties: optional('properties', (node) => this.names(node)),
      actions: optional('actions', (node) => this.names(node)),
      reach: optional('reach', (node) => {
        if (!builtinChecker(language)) throw json.fault(node, 'is only for Quint, TLA+ and PlusCal');
        return this.oneOrMore(node);
      }),
      minScore: optional('minScore', (node) => this.percentage(node)),
      driver: optional('driver', (node) => this.text(node)),
      forbidden: optional('forbidden', (node) =>
        node.type === 'boolean' ? (node.value as boolean) : json.items(node).map((each) => json.text(each)),
      ),
      skip: optional('skip', (node) => this.text(node)),
      tooLarge: optional('tooLarge', (node) => {
        if (node.type !== 'boolean') throw json.fault(node, 'must be true or false');
        return node.value as boolean;
      }),
      location,
    };
    return (optional('const', (node) => this.matrix(node)) ?? [{}]).map((constants) => ({ ...model, constants }));
  }

  private percentage(node: Node): number {
    const value = this.json.integer(node, 0);
    if (value > 100) throw this.json.fault(node, 'must be a percentage, from 0 to 100');
    return value;
  }

  private verdict(node: Node): Expectation {
    const expected = parseExpect(this.json.text(node));
    if (!expected) throw this.json.fault(node, `must be ${EXPECT_FORM}`);
    return expected;
  }

  /** Just as they are written, since a name in a JSON machine may be any text. */
  private names(node: Node): string[] {
    return this.list(node).map((each) => this.json.text(each));
  }

  private oneOrMore(node: Node): string[] {
    return (node.type === 'array' ? this.list(node) : [node]).map((each) => this.text(each));
  }

  private matrix(node: Node): ProjectModel['constants'][] {
    const { json } = this;
    let cells: ProjectModel['constants'][] = [{}];
    for (const [name, given] of json.members(node)) {
      const values = (given.type === 'array' ? json.items(given) : [given]).map((each) =>
        each.type === 'number' ? String(json.integer(each)) : this.text(each),
      );
      if (cells.length * values.length > LARGEST_MATRIX) {
        throw json.fault(node, `makes more than ${LARGEST_MATRIX} models`);
      }
      cells = cells.flatMap((cell) => values.map((value) => ({ ...cell, [name]: value })));
    }
    return cells;
  }

  private path(node: Node, fits: (path: string) => boolean, kind: string): string {
    const written = this.text(node);
    const wholeOf = (path: string): string => resolve(pathFrom(this.folder, path));
    // An accent has two spellings, which macOS takes for one and Linux does not.
    const spellings = [written, this.json.text(node), written.normalize('NFC'), written.normalize('NFD')].map(wholeOf);
    const whole = spellings.find((path) => isConfined(path, this.confinement) && existsSync(path)) ?? wholeOf(written);
    // Asked first, so that the answer does not tell what exists out there.
    if (!isConfined(whole, this.confinement)) throw this.json.fault(node, `${written} is outside the root folder`);
    if (!fits(whole))
      throw this.json.fault(node, `${written} ${existsSync(whole) ? `is not ${kind}` : 'does not exist'}`);
    return isAbsolute(this.folder) ? whole : relative('.', whole) || '.';
  }

  private list(node: Node | undefined): Node[] {
    return !node || (node.type === 'array' && !node.children?.length) ? [] : this.json.items(node);
  }

  private text(node: Node): string {
    const text = this.json.text(node).trim();
    if (text === '') throw this.json.fault(node, 'must not be empty');
    return text;
  }
}

/** Models that differ only in their engine or arguments are named after those. */
function distinct(models: ProjectModel[]): ProjectModel[] {
  const keyOf = ({ spec, config, name, constants }: ProjectModel): string =>
    JSON.stringify([spec, config, name, Object.entries(constants).sort()]);
  const counts = new Map<string, number>();
  for (const key of models.map(keyOf)) counts.set(key, (counts.get(key) ?? 0) + 1);
  const seen = new Map<string, ProjectModel>();
  for (const listed of models) {
    const settings = [listed.engine ?? [], listed.args?.tokens ?? []].flat().join(' ');
    const model = counts.get(keyOf(listed)) === 1 || !settings ? listed : { ...listed, name: listed.name ?? settings };
    const first = seen.get(keyOf(model));
    if (first) {
      throw new Refusal('bad-config', `${labelOf(model)} is listed twice, first on line ${first.location.line}`, {
        location: model.location,
      });
    }
    seen.set(keyOf(model), model);
  }
  return [...seen.values()];
}
