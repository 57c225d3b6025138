// Writes V8's code cache after two small checks, since it holds only the functions that have run.
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import launcher from '../bin/compile.js';

const [script, bundle] = [launcher.compile(), { exports: {} }];
script.runInThisContext()(bundle, createRequire(launcher.BUNDLE), launcher.BUNDLE);
await bundle.exports.main(['check', 'docs/examples/seat-booking.sm.json', '--no-cache']);
await bundle.exports.main(['check', 'docs/tutorial/translations/Seat.tla', '--engine', 'builtin', '--no-cache']);
writeFileSync(launcher.codeCache(), script.createCachedData());
