import { constants, copyFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Command } from 'commander';
import { printable } from '../report/text.js';
import { assertReplaceable } from '../spec/overwriting.js';
import { writeRefusal } from '../verdict/problem.js';
import { EXIT_CODES, SCHEMA_VERSION } from '../verdict/result.js';
import { withJson, type Context } from './options.js';

const SKILL = 'skills/run-state-model/SKILL.md';

export function addSkillCommand(program: Command, { output }: Context): void {
  withJson(
    program.command('skill').description('work with the skill that teaches Claude to use rsm').command('install'),
  )
    .description('copy the skill into CLAUDE_CONFIG_DIR, or ~/.claude')
    .action(() => {
      // This module runs from the bundle in dist/.
      const source = new URL(`../${SKILL}`, import.meta.url);
      const path = join(process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude'), SKILL);
      let backup: string | null = null;
      assertReplaceable('skill install', path, []);
      try {
        mkdirSync(dirname(path), { recursive: true });
        if (existsSync(path) && !readFileSync(path).equals(readFileSync(source))) backup = keep(path);
        copyFileSync(source, path);
      } catch (error) {
        throw writeRefusal(`cannot write ${path}`, error);
      }
      const message = `the skill is at ${path}${backup ? `; the one that was there is kept as ${backup}` : ''}`;
      const result = { schema: SCHEMA_VERSION, exitCode: EXIT_CODES.PASS, message, path, backup };
      output.finish(result, () => [printable(message)]);
    });
}

/** It may hold the user's own edits. */
function keep(path: string): string {
  let number = 1;
  while (existsSync(`${path}.${number}.bak`)) number++;
  copyFileSync(path, `${path}.${number}.bak`, constants.COPYFILE_EXCL);
  return `${path}.${number}.bak`;
}
