/** A profile for the terminal: a table of the variables, and one of the actions. */
import type { Profile } from '../../engines/evidence.js';
import { grouped } from '../../engines/kit/text.js';
import type { Palette } from './palette.js';
import { printable } from './text.js';

type Row = [name: string, ...counts: number[]];

export function renderProfile(profile: Profile | undefined, palette: Palette): string[][] {
  if (!profile) return [];
  const variables = profile.variables.map(({ name, distinctValues }): Row => [name, distinctValues]);
  const actions = profile.actions.map(({ name, steps, newStates }): Row => [name, steps, newStates]);
  return [
    table(['Variable', 'Distinct values'], variables, palette),
    table(['Action', 'Steps', 'New states'], actions, palette),
  ];
}

function table(heads: string[], rows: Row[], { bold }: Palette): string[] {
  const cells = [heads, ...rows.map(([name, ...counts]) => [printable(name), ...counts.map(grouped)])];
  const widths = heads.map((_, column) => cells.reduce((widest, row) => Math.max(widest, row[column]?.length ?? 0), 0));
  return cells
    .map((row) => row.map((cell, column) => cell[column === 0 ? 'padEnd' : 'padStart'](widths[column] ?? 0)).join('  '))
    .map((line, place) => `  ${place === 0 ? bold(line) : line}`);
}
