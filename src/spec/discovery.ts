/** Decides which files under a folder are specs, and why each of the others is not. */
import { dirname, join, relative } from 'node:path';
import type { Mode } from '../../engines/checker.js';
import type { Problem } from '../../engines/evidence.js';
import { deadlockProperty } from '../../engines/kit/deadlock.js';
import { placeOf, resolveDotDot } from '../../engines/kit/path.js';
import { isFile } from '../../engines/kit/source.js';
import { Sources } from '../../engines/kit/sources.js';
import type { Companion, Outline, Surroundings } from '../../engines/language.js';
import { languageOf } from '../../engines/registry.js';
import { byLabel } from '../verdict/label.js';
import { namedBy, settleArguments } from './arguments.js';
import { expectationOf } from './expectation.js';
import type { Header } from './header.js';
import { listedIn } from './listed.js';
import { loadSpec } from './load.js';
import { lostSpecLine } from './lost-directive.js';
import { findProject, PROJECT_FILE, type ProjectModel, type Project } from './project.js';
import { walk, type Selection, type SkippedFile } from './walk.js';
import { underWholeHeader } from './whole-header.js';

export interface FoundSpec {
  path: string;
  /** Undefined when the file cannot be read; checking it says why. */
  header: Header | undefined;
  /** If the project file lists it. */
  model?: ProjectModel;
  /** It is an ERROR before any check. */
  fault?: Problem;
}

export interface Discovery {
  project: Project | undefined;
  specs: FoundSpec[];
  folders: string[];
  skipped: SkippedFile[];
  warnings: string[];
}

interface Scope extends Omit<Selection, 'project'> {
  libraries?: string[];
  mode?: Mode;
}

type Candidate = FoundSpec & Outline & { isUnderstood: boolean };

export async function discover(given: string, scope: Scope): Promise<Discovery> {
  const folder = resolveDotDot(given);
  const project = findProject(folder, scope.confinement);
  const libraries = [...(scope.libraries ?? []).map(resolveDotDot), ...(project?.libraries ?? [])];
  const { files, folders, skipped: passedOver, warnings } = walk(folder, { ...scope, project });
  const sources = new Sources();

  // What any model uses is accounted for, even if this sweep does not run that model.
  const users: Candidate[] = [];
  const headers = new Map<ProjectModel['location'], Header | undefined>();
  for (const model of project?.models ?? []) {
    // The cells of a matrix share their place in the file, and all that matters here.
    if (headers.has(model.location)) continue;
    const user = await candidateAt(model.spec, { sources, libraries }, scope, model);
    users.push({ ...user, model });
    headers.set(model.location, user.header);
  }
  const listed = listedIn(folder, { ...scope, project });
  const specs: FoundSpec[] = listed.models.map((model) => ({
    path: model.spec,
    header: headers.get(model.location),
    model,
  }));
  const named = new Set(project?.models.flatMap(({ spec, config = spec }) => [placeOf(spec), placeOf(config)]));
  const isUnlisted = (path: string): boolean => !named.has(placeOf(path));
  const skipped = [...passedOver.filter(({ path }) => isUnlisted(path)), ...listed.skipped];

  const candidates: Candidate[] = [];
  const companions = new Map<string, Companion>();
  for (const path of files.filter(isUnlisted)) {
    const companion = (await languageOf(path)?.load())?.language.companion?.(path, sources);
    if (companion) companions.set(path, companion);
    else candidates.push(await candidateAt(path, { sources, libraries }, scope));
  }

  const userOf = usersOf([...users, ...candidates]);
  const discovery: Discovery = {
    project,
    specs,
    folders,
    skipped,
    warnings,
  };
  for (const path of unreadProjects(folder, folders)) {
    const reason = `only an ${PROJECT_FILE} in the swept folder or above it is read`;
    skipped.push({ path, reason, ...(listsModels(path, scope) && { requested: true }) });
    warnings.push(`${path} is not read: sweep its folder by itself, and --exclude it here`);
  }
  for (const { path, header, role } of candidates) {
    const user = userOf.get(placeOf(path));
    if (role === 'generated') {
      skipped.push({ path, reason: 'written by a checker' });
    } else if (role === 'spec' || !user) {
      discovery.specs.push({ path, header });
    } else {
      const fault = unreadExpectation({ path, header }, user, [...users, ...candidates]);
      if (fault) discovery.specs.push({ path, header, fault });
      else skipped.push({ path, reason: `a library of ${user}` });
    }
  }
  const understood = new Set(
    [...users, ...candidates].flatMap((each) => (each.isUnderstood && each.role === 'spec' ? placeOf(each.path) : [])),
  );
  for (const [path, { isModel, owner }] of companions) {
    if (userOf.has(placeOf(path))) continue;
    if (owner !== undefined && !understood.has(placeOf(owner))) {
      skipped.push({ path, reason: `it goes with ${owner}` });
    } else if (!isModel) {
      skipped.push({ path, reason: 'no spec uses it' });
    } else {
      const fault = await misspeltSpecLine(path, sources);
      if (fault) {
        specs.push({ path, header: undefined, fault });
        continue;
      }
      skipped.push({ path, reason: 'no spec uses it', unchecked: true });
      discovery.warnings.push(`${path} is used by no spec; a first line "\\* SPEC: Module.tla" makes it a model`);
    }
  }
  specs.sort((a, b) => byLabel({ ...a.model, spec: a.path }, { ...b.model, spec: b.path }));
  skipped.sort((a, b) => (a.path < b.path ? -1 : 1));
  return discovery;
}

/** Of the project files that lie deeper than the swept folder. */
function unreadProjects(folder: string, [top = '', ...deeper]: string[]): string[] {
  return deeper.map((each) => join(folder, relative(top, each), PROJECT_FILE)).filter(isFile);
}

/** One that is broken may list some. */
function listsModels(projectPath: string, { confinement }: Scope): boolean {
  try {
    return findProject(dirname(projectPath), confinement)?.models.some(({ skip }) => !skip) ?? false;
  } catch {
    return true;
  }
}

async function misspeltSpecLine(path: string, sources: Sources): Promise<Problem | undefined> {
  const syntax = (await languageOf(path)?.load())?.language.header;
  try {
    const lost = typeof syntax === 'object' ? lostSpecLine(sources.read(path).text, syntax) : undefined;
    return (
      lost && {
        reason: 'bad-header',
        message: 'no spec uses this configuration, because its SPEC line is misspelt or stands too low',
        advice: `Make this its first line: \\* SPEC: ${lost.module}`,
        location: { file: path, line: lost.line },
      }
    );
  } catch {
    // One that cannot be read is reported as unused.
    return undefined;
  }
}

/** A library is not run, so what its header expects is lost, unless a spec that uses it expects the same. */
function unreadExpectation({ path, header }: FoundSpec, user: string, all: Candidate[]): Problem | undefined {
  const directives = header?.directives.filter(({ name }) => name.startsWith('EXPECT')) ?? [];
  const isExpectedBy = (spec: Candidate, name: string): boolean => {
    try {
      const [own, written] = [expectationOf(path, header), expectationOf(spec.path, spec.header)];
      if (name === 'EXPECT-STATES') return own.states === (spec.model?.states ?? written.states);
      const { verdict, property } = spec.model?.expect ?? written;
      return own.verdict === verdict && (own.property ?? property) === property;
    } catch {
      return false;
    }
  };
  const importers = (): Candidate[] =>
    all.filter(({ imports }) => imports.some((each) => placeOf(each) === placeOf(path)));
  const lost = directives.find(({ name }) => !importers().some((spec) => isExpectedBy(spec, name)));
  return (
    lost && {
      reason: 'bad-header',
      message: `"${lost.name}: ${lost.value}" would be ignored, because this file is checked only as part of ${user}`,
      advice: `Move the line to the header of ${user}.`,
      location: { file: path, line: lost.line },
    }
  );
}

async function candidateAt(
  path: string,
  surroundings: Surroundings,
  scope: Scope,
  model?: ProjectModel,
): Promise<Candidate> {
  const { confinement, mode: sweptMode = 'check' } = scope;
  const { engine, args: modelArgs } = model ?? {};
  let header: Header | undefined;
  let outline: ((config?: string) => Outline) | undefined;
  try {
    const spec = await loadSpec(path, surroundings.sources);
    const { file, language } = spec;
    header = spec.header;
    outline = (config) => language.outline(file, { ...surroundings, config });
    let config = model?.config;
    let property: string | undefined;
    // Both commands' arguments count, so that check-all and verify-all find the same specs.
    const hasArguments = header.directives.length > 0 || 'secondHeader' in language || Boolean(model ?? confinement);
    for (const mode of hasArguments ? (['check', 'verify'] as const) : []) {
      const wishes = { engine, modelArgs, config: model?.config, confinement };
      const { request } = await underWholeHeader(spec, mode, wishes, surroundings);
      if (mode === sweptMode) header = request.header;
      const { grammar } = request;
      const flags = settleArguments(request, () => undefined);
      config = namedBy(flags, grammar, 'config') ?? config;
      property ??= namedBy(flags, grammar, 'property') ?? deadlockProperty(flags)[0]?.name;
    }
    property ??= header.directives.find(({ name }) => name === 'REACH')?.value;
    const { role, imports } = outline(config);
    return { path, header, role: property === undefined && !model ? role : 'spec', imports, isUnderstood: true };
  } catch {
    // A file that cannot be understood is run, so that its fault is reported rather than left out.
    return { path, header, role: 'spec', imports: model ? importsIfAny(outline, model) : [], isUnderstood: false };
  }
}

/** A model may be skipped for its very fault, and the modules that it uses are libraries all the same. */
function importsIfAny(outline: ((config?: string) => Outline) | undefined, { config }: ProjectModel): string[] {
  try {
    return outline?.(config).imports ?? [];
  } catch {
    return [];
  }
}

/** For each file that a spec reads, directly or not, one file that reads it. */
function usersOf(candidates: Candidate[]): Map<string, string> {
  const byPath = new Map(candidates.map((candidate) => [placeOf(candidate.path), candidate]));
  const live = candidates.filter(({ role }) => role === 'spec' || role === 'module');
  const used = new Set(live.flatMap(({ imports }) => imports.map((path) => placeOf(path))));
  const reached = new Set(live.filter(({ role, path }) => role === 'spec' || !used.has(placeOf(path))));
  const userOf = new Map<string, string>();
  for (const user of reached) {
    for (const path of user.imports.map((each) => placeOf(each))) {
      if (!userOf.has(path)) userOf.set(path, user.path);
      const candidate = byPath.get(path);
      if (candidate) reached.add(candidate);
    }
  }
  return userOf;
}
