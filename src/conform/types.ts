/** What goes into, and comes out of, the jobs that lead from a model to its code. docs/conformance.md describes them. */
import type { GraphEdge, StateGraph } from '../../engines/evidence.js';
import type { CheckOptions } from '../check/options.js';
import type { Result } from '../verdict/result.js';

/** A model's value as plain JSON. */
export type Plain = null | boolean | number | string | Plain[] | { [key: string]: Plain };

export type Fields = Record<string, Plain>;

export interface Step {
  action: string;
  picks: Fields;
}

/** `state` has any of the model's variables. In a reply, a Set may stand for an array, and a Map for an object. */
export type Reply = { state: object } | { refused: true };

/** The program under test, in this process. */
export interface Driver {
  /** Starts afresh, in this initial state. */
  reset(state: Fields): Reply | Promise<Reply>;
  step(action: string, picks: Fields): Reply | Promise<Reply>;
}

export interface GraphOptions extends Omit<CheckOptions, 'audit'> {
  /** The most states to explore. The default is 100,000. */
  maxStates?: number;
}

export interface MergedEdge extends GraphEdge {
  /** Only some of the states that were merged can take it. */
  partial?: true;
}

/** What `--only` did to a graph. */
export interface Merging {
  only: string[];
  hidden: string[];
  /** How many states there were before. */
  realStates: number;
  /** A path from an initial state that the model cannot take, if one was found. */
  falsePath: GraphEdge[] | null;
}

/** docs/graphs.md describes it. */
export interface GraphResult
  extends
    Pick<Result, 'schema' | 'spec' | 'name' | 'config' | 'constants' | 'exitCode' | 'message' | 'advice' | 'warnings'>,
    Pick<StateGraph, 'states' | 'initial' | 'frontier'> {
  edges: MergedEdge[];
  merged?: Merging;
  /** No bound or limit has cut it. */
  complete: boolean;
}

export interface Mismatch {
  /** Null for the reset. */
  step: Step | null;
  /** Each of these replies would have been right. */
  expected: Reply[];
  got: Reply;
}
