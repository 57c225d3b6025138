/** Finds the engines' programs. */
import { accessSync, constants } from 'node:fs';
import { resolve } from 'node:path';
import { Refusal } from '../../engines/evidence.js';
import type { ToolQuery } from '../../engines/host.js';
import { onPath, resolveDotDot } from '../../engines/kit/path.js';
import { isFile } from '../../engines/kit/source.js';
import { installedCopies, toolsFolder } from '../../install/layout.js';
import type { Tool } from '../../engines/host.js';

export function locateTool(query: ToolQuery, prefer?: (tool: Tool) => boolean): Tool {
  const override = query.variable && process.env[query.variable];
  if (override) return overridden(query, override);

  const others = [...(query.command ? onPath(query.command) : []), ...(query.elsewhere ?? [])];
  const found = [...installedCopies(query.id), ...others.map((path) => ({ path, version: null }))].filter(({ path }) =>
    isFile(path),
  );
  const tool = (prefer && found.find(prefer)) ?? found[0];
  if (tool) return runnable(query, tool);
  const places = query.command ? `${toolsFolder()} or on PATH` : toolsFolder();
  throw new Refusal('engine-missing', `${query.title} is not installed: it is not in ${places}`, {
    advice: query.remedy,
  });
}

function overridden(query: ToolQuery, value: string): Tool {
  // A bare name, as in JAVA_BIN=java, is looked up only for the programs that may come from PATH.
  const path = (query.command && !value.includes('/') ? onPath(value)[0] : undefined) ?? resolve(resolveDotDot(value));
  if (isFile(path)) return runnable(query, { path, version: null });
  const variable = String(query.variable);
  throw new Refusal('engine-missing', `${query.title} is missing: ${variable} names ${value}, which is not a file`, {
    advice: `Correct ${variable}, or unset it. ${query.remedy}`,
  });
}

function runnable(query: ToolQuery, tool: Tool): Tool {
  try {
    accessSync(tool.path, query.data ? constants.R_OK : constants.X_OK);
    return tool;
  } catch {
    const [lacks, bit] = query.data ? ['readable', 'r'] : ['executable', 'x'];
    throw new Refusal('engine-failed', `${tool.path} is not ${lacks}`, { advice: `Run: chmod +${bit} ${tool.path}` });
  }
}
