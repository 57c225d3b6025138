import { verify } from 'run-state-model';

const result = await verify('docs/tutorial/seat-buggy.qnt', { timeoutMs: 90_000 });
console.log(result.verdict, result.reason);
console.log(result.trace.states.map((state) => state.action ?? 'init').join(', '));
