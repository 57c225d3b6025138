// npx tsx traffic.ts | rsm conform seat.qnt - --ids USERS=user
import { randomUUID } from 'node:crypto';
import { Seat } from './seat.js';

const seat = new Seat({ buggy: process.argv.includes('--buggy'), log: console.log });
const [ann, bob] = [randomUUID(), randomUUID()];

// Ann's bank is slow: her hold expires, and Bob has taken the seat by the time that it answers.
seat.hold(ann);
seat.pay(ann);
seat.expire();
seat.hold(bob);
seat.pay(bob);
seat.confirm(bob);
seat.confirm(ann);
seat.cancel(bob);
