/** Collects, link by link, the actions that fire, and those of them whose every step leads back to where it began. */

export class FiredActions {
  readonly names = new Set<string>();
  private readonly moving = new Set<string>();
  /** Steps that come to a point of choice, which can be judged only when all links are known. */
  private readonly unfinished: { action: string; source: number; choice: number }[] = [];
  private readonly branches = new Map<number, number[]>();

  constructor(private readonly choices: ReadonlySet<number>) {}

  /** `action` is set for the link that begins one. */
  add(source: number, target: number, action: string | undefined): void {
    if (this.choices.has(source)) {
      const known = this.branches.get(source);
      if (known) known.push(target);
      else this.branches.set(source, [target]);
    }
    if (action === undefined) return;
    this.names.add(action);
    if (this.moving.has(action)) return;
    if (this.choices.has(target)) this.unfinished.push({ action, source, choice: target });
    else if (target !== source) this.moving.add(action);
  }

  idle(): Set<string> {
    for (const { action, source, choice } of this.unfinished) {
      const reached = new Set(this.moving.has(action) ? [] : [choice]);
      for (const node of reached) {
        if (!this.choices.has(node) && node !== source) this.moving.add(action);
        for (const next of this.branches.get(node) ?? []) reached.add(next);
      }
    }
    return new Set([...this.names].filter((name) => !this.moving.has(name)));
  }
}
