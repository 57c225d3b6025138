/** Builds small FizzBee specs, and checks them on the real engine. */
import { folderWith } from '../../../support/cli.js';
import { onRealEngine } from '../../../support/engines.js';

export const lines = (head, body) => `${head}:\n${body.map((line) => `    ${line}\n`).join('')}`;
export const init = (...body) => lines('action Init', body);
export const action = (name, ...body) => lines(`atomic action ${name}`, body);
export const step = (...body) => action('Step', ...body);
export const always = (claim) => lines('always assertion A', [`return ${claim}`]);
export const across = (claim) => lines('transition assertion A(before, after)', [`return ${claim}`]);
export const MAY_STOP = '---\ndeadlock_detection: false\n---\n';

export const checked = (context, files) => onRealEngine(context, ['check', 'a.fizz'], { cwd: folderWith(files) });
