/** Has Quint load rsm's hook, and reads what the hook did. */
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { Tool } from '../../host.js';
import { readJsonObject } from '../../kit/json.js';
import { HOOK_VARIABLE, type HookReply, type HookRequest, type HookTask } from '../apalache/faults/protocol.js';
import { libraryRoot } from './tools.js';

const REPLY = 'mended.json';

/** `folder` is that of one attempt. */
export function hookEnvironment(quint: Tool, folder: string, task: HookTask = {}): Record<string, string> {
  const request: HookRequest = { root: libraryRoot(quint), replyFile: join(folder, REPLY), ...task };
  const hook = createRequire(import.meta.url).resolve('#quint-hook');
  return {
    NODE_OPTIONS: `${process.env.NODE_OPTIONS ?? ''} --require ${JSON.stringify(hook)}`,
    [HOOK_VARIABLE]: JSON.stringify(request),
  };
}

/** Undefined if the hook did not run, as when QUINT_BIN is not Quint's npm package. */
export function replyIn(folder: string): HookReply | undefined {
  return readJsonObject(join(folder, REPLY)) as HookReply | undefined;
}
