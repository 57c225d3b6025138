import { join } from 'node:path';
import { folderWith } from '../support/cli.js';

export const SHOP = join(import.meta.dirname, 'shop.qnt');

export const COIN = join(import.meta.dirname, 'coin.qnt');

export const LEDGER = join(import.meta.dirname, 'ledger.qnt');

export const saved = (text, name = 'model.qnt') => join(folderWith({ [name]: text }), name);

export const story = ({ trace }) =>
  trace.states.slice(1).map(({ action, picks = {} }) => [action, ...Object.values(picks)].join(' '));

/** A machine with one step, and a driver whose light is on after the request that its argument names. */
export const LIGHT_FILES = {
  'light.sm.json': JSON.stringify({
    fields: ['on'],
    initial: { on: false },
    transitions: [{ label: 'up', when: { on: false }, set: { on: true } }],
  }),
  'driver.cjs': `require('readline').createInterface(process.stdin).on('line', (line) =>
    console.log(JSON.stringify({ state: { on: JSON.parse(line).op === process.argv[2] } })));`,
};

/** The right program, with some of its steps replaced. */
export function shop(changes = {}) {
  let s;
  const steps = {
    hold: ({ user }) => s.holder === 'none' && { holder: user },
    expire: () => s.holder !== 'none' && !s.sold && { holder: 'none' },
    pay: ({ user }) => s.holder === user && !s.sold && { sold: true, paid: new Set([...s.paid, user]) },
    refund: () => s.sold && { holder: 'none', sold: false, paid: new Set() },
  };
  return {
    reset: (state) => ({ state: (s = state) }),
    step(action, picks) {
      const right = steps[action](picks);
      const update = changes[action] ? changes[action](right, s, picks) : right;
      return update ? { state: (s = { ...s, ...update }) } : { refused: true };
    },
  };
}
