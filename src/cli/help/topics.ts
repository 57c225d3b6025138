/** What each command's help says besides its options. A line has at most 80 characters. */

export interface Topic {
  /** For the list of commands. */
  summary: string;
  notes?: string;
  exits?: string;
  /** Each is a command line, with a comment above it where it needs one. */
  examples: string;
}

export const VERDICTS = `
  0  PASS       the search finished, and every property holds
  1  VIOLATION  a counterexample; in a sweep, a wrong verdict
  2  ERROR      the spec, the engine or the command failed
  3  UNPROVEN   nothing was found, but the search was sampled or cut short`;

export const FIRST_STEPS = `
  rsm init specs/seat.qnt
  rsm verify specs/seat.qnt
  rsm verify-all specs

Each command has its own help, such as \`rsm verify --help\`.`;

const HEADER = `A spec can hold these flags in a comment among its first 10 lines:
  // CHECK-ARGS: --invariant=safe --max-steps=12`;

const SWEEP = `A spec must pass, unless "buggy" is a word of its name, or its header or the
folder's rsm.json expects something else:
  // EXPECT: VIOLATION safe
Each engine gets those of the flags above that it knows.`;

const ENGINE_FLAGS = `Other flags, such as --main, --max-steps or -config, go to the checker.
\`rsm verify --help\` lists them for each language.`;

const GRAPH_EXITS = `
  0  the graph is whole
  2  the spec or the command failed
  3  a limit cut the graph short`;

const CHECKING: Record<string, Topic> = {
  verify: {
    summary: 'check one spec, and give one verdict',
    notes: HEADER,
    exits: VERDICTS,
    examples: `
  # Quint: two invariants, and then a temporal property
  rsm verify seat.qnt --invariant oneTicket,soldSeatIsHeld
  rsm verify job.qnt --engine builtin --temporal finishes
  # A model that never ends, to a depth of 12 steps
  rsm verify counter.qnt --invariant positive --max-steps 12
  # TLA+: Saga.cfg names the properties, unless you name another file
  rsm verify Saga.tla --timeout 90s
  rsm verify Saga.tla -config Small.cfg --const N=3
  # FizzBee, with the counterexample as a page
  rsm verify saga.fizz --report html=trace.html`,
  },
  check: {
    summary: 'as verify, but only sample a Quint spec',
    notes: HEADER,
    exits: VERDICTS,
    examples: `
  # Random runs can find a bug, but only rsm verify can pass a Quint spec
  rsm check seat.qnt --invariant oneTicket --max-samples 2000 --max-steps 30
  rsm check Saga.tla -config Small.cfg
  rsm check saga.fizz --watch`,
  },
  init: {
    summary: 'write a small model to start from',
    notes: 'The name ends in .qnt, .tla, .fizz, .sm.json, .smt2 or .lean.',
    examples: `
  rsm init specs/seat.qnt
  rsm init specs/Seat.tla`,
  },
  mutate: {
    summary: 'show that each property can catch a bug',
    notes: ENGINE_FLAGS,
    exits: `
  0  PASS       every property catches a bug, and the score is high enough
  1  VIOLATION  the spec itself has a counterexample
  2  ERROR      the spec, the engine or the command failed
  3  UNPROVEN   a property catches none, or the score is too low`,
    examples: `
  rsm mutate seat.qnt --invariant oneTicket
  rsm mutate Seat.tla --max-mutants 50 --report html=mutants.html
  # Every model that should pass
  rsm mutate specs --min-score 60`,
  },
};

const UNDERSTANDING: Record<string, Topic> = {
  reach: {
    summary: 'find a shortest way to a state',
    exits: `
  0  PASS       a state makes it true, and the trace is a shortest way there
  1  VIOLATION  no reachable state does
  2  ERROR      the spec, the expression or the command is at fault
  3  UNPROVEN   none was found, but a bound, time or memory cut the search`,
    examples: `
  rsm reach seat.qnt 'tickets.size() == 1'
  rsm reach Seat.tla 'tickets # {}' --max-steps 10`,
  },
  simulate: {
    summary: 'take random runs of a model of any size',
    exits: `
  1  VIOLATION  a run broke a property, and the trace is a shortened one
  2  ERROR      the spec or the command is at fault
  3  UNPROVEN   no run did, and the trace is one of them; it never passes`,
    examples: `
  rsm simulate seat.qnt --invariant noDoubleSale
  rsm simulate Seat.tla --max-samples 1000 --max-steps 50 --seed 7`,
  },
  explore: {
    summary: 'step through a model by hand',
    exits: `
  0  the walk has ended, whatever its states violate
  2  the spec could not be read, or a command from stdin failed`,
    examples: `
  rsm explore seat.qnt
  printf 'hold\\nwhy hold\\nsave walk.itf.json\\n' | rsm explore Seat.tla
  rsm explore seat.qnt --report html=seat.html < /dev/null`,
  },
  graph: {
    summary: 'draw the states and the steps between them',
    notes: ENGINE_FLAGS,
    exits: GRAPH_EXITS,
    examples: `
  rsm graph seat.qnt --report html=seat.html
  rsm graph Seat.tla --only holder --report mermaid=seat.mmd`,
  },
};

const TESTING_CODE: Record<string, Topic> = {
  replay: {
    summary: "walk a model's steps through your program",
    notes: `A driver answers each line on its stdin with one on its stdout:
  > {"op": "reset", "state": {"holder": "none"}}
  < {"state": {"holder": "none"}}
  > {"op": "step", "action": "hold", "picks": {"user": "ann"}}
  < {"state": {"holder": "ann"}}, or {"refused": true}
A driver can be any program, so replay only a folder that you trust.

${ENGINE_FLAGS}`,
    exits: `
  0  PASS       the program follows every step of the model
  1  VIOLATION  it differs, and the trace is a shortest way there
  2  ERROR      the spec, the driver or the command failed
  3  UNPROVEN   some steps were not tried`,
    examples: `
  rsm replay seat.qnt --driver "node driver.js"
  rsm replay seat.qnt --forbidden --driver "python3 driver.py"
  # Each model that has a "driver" in specs/rsm.json
  rsm replay specs`,
  },
  conform: {
    summary: "check your program's logs against a model",
    notes: `Each line of a log is one step:
  {"action": "hold", "picks": {"user": "ann"}, "state": {"holder": "ann"}}
Several logs are those of one run's processes, in any interleaving. A log may
be - for stdin.

${ENGINE_FLAGS}`,
    exits: `
  0  PASS       the model allows every run in the log
  1  VIOLATION  it does not allow the line that is shown
  2  ERROR      the spec, the log or the command is at fault
  3  UNPROVEN   the log was not judged to its end`,
    examples: `
  rsm conform seat.qnt run.jsonl
  rsm conform lock.qnt node1.jsonl node2.jsonl --ids NODES=node --mid-run
  node service.js | rsm conform Seat.tla - --hidden Expire
  # A log that has real ids, and starts while the service is running
  rsm conform seat.qnt run.jsonl --ids USERS=user --mid-run`,
  },
  traces: {
    summary: 'write paths that cover a model, for your own tests',
    notes: ENGINE_FLAGS,
    exits: GRAPH_EXITS,
    examples: `
  rsm traces seat.qnt --out-dir test/traces`,
  },
};

const GATING: Record<string, Topic> = {
  'verify-all': {
    summary: 'verify every spec under a folder',
    notes: SWEEP,
    exits: VERDICTS,
    examples: `
  rsm verify-all specs
  # In CI: exactly 6 specs, and no bounded or vacuous PASS
  rsm verify-all specs 6 --strict --report junit=rsm.xml`,
  },
  'check-all': {
    summary: 'as verify-all, but only sample Quint specs',
    notes: SWEEP,
    exits: VERDICTS,
    examples: `
  rsm check-all specs --exclude 'drafts/**' --watch`,
  },
  adopt: {
    summary: 'turn a folder of existing specs into a gate',
    exits: `
  0  every model is recorded; rsm verify-all says whether the gate is green
  2  an engine is missing, or the folder or its rsm.json cannot be used`,
    examples: `
  rsm adopt specs --timeout 90s
  # Once you have seen that its violations are meant
  rsm adopt specs --accept`,
  },
  diff: {
    summary: 'show what a change did to a model',
    notes: `Behaviours are compared on the variables that both versions have. Other
arguments go to the engine for both, such as --invariant=safe.`,
    exits: `
  0  nothing differs
  1  something differs
  2  a spec, git or the command failed
  3  a search was cut before that was known`,
    examples: `
  rsm diff old/seat.qnt seat.qnt
  rsm diff specs --base origin/main --report markdown=diff.md`,
  },
  merge: {
    summary: 'join the reports of shards into one verdict',
    exits: VERDICTS,
    examples: `
  # One share on each machine, and then one verdict on all 24 specs
  rsm verify-all specs 24 --shard 1/2 --report json=shard-1.json
  rsm merge shard-1.json shard-2.json 24`,
  },
  audit: {
    summary: 'check a chain of results that --audit wrote',
    examples: `
  rsm verify seat.qnt --audit checks.jsonl
  rsm audit verify checks.jsonl`,
  },
};

const SETTING_UP: Record<string, Topic> = {
  install: {
    summary: 'download the pinned engines',
    notes: `Quint, TLA+, JSON machines and Z3 can be checked with no install. The engines
go into RSM_TOOLS_DIR, or ~/.loopkit/tools.`,
    examples: `
  rsm install
  rsm install tlc fizzbee --dry-run`,
  },
  doctor: {
    summary: 'see whether each engine works',
    exits: `
  0  the engines work
  2  FizzBee, Quint, Apalache, TLC or one that you named is missing or broken`,
    examples: `
  rsm doctor
  rsm doctor builtin tlc`,
  },
  selftest: {
    summary: 'see that rsm is not fooled by engines that lie',
    examples: `
  rsm selftest`,
  },
  cache: {
    summary: 'clear the cache of results',
    examples: `
  rsm cache clear`,
  },
  worker: {
    summary: "work for another machine's TLC search",
    examples: `
  # On the server, here 10.0.0.5, and then on each other machine
  rsm verify Pool.tla --distributed
  rsm worker 10.0.0.5 --heap 8g`,
  },
};

const FOR_AGENTS: Record<string, Topic> = {
  mcp: {
    summary: 'serve the tools over stdio',
    examples: `
  rsm mcp --root specs
  rsm mcp --tools rsm --data-only`,
  },
  serve: {
    summary: 'serve the tools over HTTP',
    examples: `
  rsm serve --root specs --port 8003`,
  },
  skill: {
    summary: 'install the Claude skill',
    examples: `
  rsm skill install`,
  },
};

/** Under what the user wants to do, in the order of `rsm --help`. A subcommand has its parent's examples. */
export const GROUPS: Record<string, Record<string, Topic>> = {
  'Write and check a spec:': CHECKING,
  'Understand a model:': UNDERSTANDING,
  'Test your code against a model:': TESTING_CODE,
  'Gate a repository:': GATING,
  'Set up the engines:': SETTING_UP,
  'Give rsm to an agent:': FOR_AGENTS,
};
