/** The limit on a state graph that is written out, whether for the user or for another process. */
import type { Gap } from '../evidence.js';
import { counted } from './text.js';

/** In characters of JSON. Node holds no text of more than about 500 million. */
export const LONGEST_GRAPH = 450_000_000;

export function tooWide(states: number): Gap {
  return {
    reason: 'search-cut',
    message: `the graph is too large: its ${counted(states, 'state')} hold over ${LONGEST_GRAPH / 1e6} MB of values`,
    advice: 'Take fewer states with --max-states, or make them smaller with --const.',
  };
}
