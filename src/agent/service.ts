/** The tools as the protocols see them, and what passes between their two threads. */

export interface Listing {
  name: string;
  description: string;
  inputSchema: object;
  outputSchema: object;
  annotations: object;
}

export interface Order {
  name: string;
  /** As the client wrote it: over MCP the whole message, and over HTTP the arguments. */
  json: string;
  /** Only a reply over MCP is shortened, and cut to size. */
  over: 'mcp' | 'http';
}

export interface Control {
  signal: AbortSignal;
  /** Tells the caller how far the work has come. */
  progress: (message: string) => void;
}

export interface Answer {
  /** The reply, as JSON. */
  text: string;
  failed: boolean;
  /** Set when the call never reached a tool. */
  misuse?: 'unknown-tool' | 'bad-arguments';
}

export interface Service {
  listing: Listing[];
  /** Never rejects. */
  call(order: Order, control: Control): Promise<Answer>;
}

export interface HttpOptions {
  host: string;
  port: number;
  token: string | undefined;
  maxConcurrent: number;
}

/** What the protocols' thread starts with. */
export interface FrontData {
  listing: Listing[];
  http: HttpOptions | undefined;
}

export type FromFront =
  | { kind: 'serving'; at: string }
  | { kind: 'refused'; why: string }
  | { kind: 'call'; id: number; order: Order }
  | { kind: 'cancel'; id: number };

export type ToFront = { kind: 'progress'; id: number; news: string } | { kind: 'answer'; id: number; answer: Answer };
