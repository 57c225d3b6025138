import type { Program } from '../../../engines/core/ir/program.js';
import type { Turn } from '../../explore/types.js';

/** What the page's script finds in the page. */
export interface PageData {
  spec: string;
  program: Program;
  /** The walk that the page opens with. */
  route: Turn[];
  /** Those that were printed on that walk. The page has no parser of the language, so it can evaluate no others. */
  expressions: [text: string, program: Program][];
}
