/** What the script of a graph's page finds in the page. */

export interface WalkStep {
  to: number;
  call: string;
  changes: string[];
  /** Only some of the states that were merged can take it. */
  partial?: true;
}

export interface GraphData {
  complete: boolean;
  isMerged: boolean;
  initial: number[];
  frontier: number[];
  /** Both are by state. */
  facts: string[][];
  steps: WalkStep[][];
}
