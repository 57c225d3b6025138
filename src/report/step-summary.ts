/** The summary of a step in GitHub Actions, to which several commands may add. */
import { appendFileSync, statSync } from 'node:fs';

/** GitHub drops the whole of a larger one. */
const MOST_BYTES = 2 ** 20;
/** So that a sweep leaves room for a mutation, a replay and a diff. */
const BYTES_FOR_ONE = 250_000;
const ENDING = '\n\nThe rest is too long for a summary.\n';

export function addStepSummary(markdown: string): void {
  try {
    const file = process.env.GITHUB_STEP_SUMMARY;
    if (!file) return;
    const used = statSync(file, { throwIfNoEntry: false })?.size ?? 0;
    const room = Math.min(BYTES_FOR_ONE, MOST_BYTES - used - 2 * ENDING.length);
    if (room > 0) appendFileSync(file, (used > 0 ? '\n' : '') + cutTo(room, markdown));
  } catch {
    // Nobody asked for it, and a container may not have the file.
  }
}

/** A block that is left open would swallow whatever is added later. */
function cutTo(bytes: number, markdown: string): string {
  const whole = Buffer.from(markdown);
  if (whole.length <= bytes) return markdown;
  const kept = whole.toString('utf8', 0, Math.max(0, whole.lastIndexOf('\n', bytes)));
  const last = [...kept.matchAll(/^```.*|<\/?pre>/gm)].at(-1);
  return (last && last[0] !== '```' && last[0] !== '</pre>' ? kept.slice(0, last.index) : kept).trimEnd() + ENDING;
}
