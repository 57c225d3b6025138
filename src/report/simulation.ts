/** What a simulation did, in the words of every report. */
import type { SimulationTally } from '../../engines/evidence.js';
import { counted, grouped } from '../../engines/kit/text.js';
import { printable } from './text.js';

export function extentOfSimulation({ samples, steps }: SimulationTally): string {
  return `${counted(steps, 'step')} in ${counted(samples, 'run')}`;
}

/** A line for each action. */
export function firingNotes(simulation: SimulationTally | undefined): string[] {
  return simulation?.actions.map(({ name, steps }) => `${name} fired ${counted(steps, 'time')}`) ?? [];
}

export function renderFirings(simulation: SimulationTally | undefined): string[] {
  if (!simulation?.actions.length) return [];
  const width = grouped(Math.max(...simulation.actions.map(({ steps }) => steps))).length;
  return [
    'How often each action fired:',
    ...simulation.actions.map(({ name, steps }) => `  ${grouped(steps).padStart(width)}  ${printable(name)}`),
  ];
}
