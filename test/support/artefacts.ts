/** The files that a process leaves in the workspace, as a recording keeps them. */
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { filesUnder } from '../../install/receipt.js';
import { FIRST_COPY_ID } from '../../engines/languages/quint/link.js';

const ARTEFACT = /\.(json|pb|dot|tla|cfg|txt|olean)$/;
/** Large, and read by nobody. */
const LITTER = /^(tmp|_apalache-out\/server)\/|^out-\d+\/(.*\/)?(graph|communication)\.dot$|_TTrace_/;
const UNREAD_IN_QUINT_REPORT = ['types', 'effects'];

export function artefactsIn(root) {
  const names = filesUnder(root).filter((name) => ARTEFACT.test(name) && !LITTER.test(name));
  return Object.fromEntries(names.map((name) => [name, slimmed(name, readFileSync(join(root, name), 'latin1'))]));
}

export function restoreArtefacts(root, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), content, 'latin1');
  }
}

function slimmed(name, content) {
  // Only Lean reads these, so a recording needs no more than that they exist.
  if (name.endsWith('.olean')) return '';
  const value = name.endsWith('.json') ? parsed(content) : undefined;
  if (!value) return content;
  // Done on the text, since parsing rounds large integers.
  const compact = content.replace(/("(?:[^"\\]|\\.)*")|\s+/g, '$1');
  if (basename(name) !== 'out.json' || JSON.stringify(value) !== compact) return compact;
  for (const key of UNREAD_IN_QUINT_REPORT) delete value[key];
  for (const id of Object.keys(value.table ?? {})) if (id >= FIRST_COPY_ID) delete value.table[id];
  return JSON.stringify(value);
}

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
