/** What the page of a walk adds to the reports' style sheet. Nothing above the first step changes its size. */
export const EXPLORE_STYLE = `
html { overflow-y: scroll; overflow-anchor: none; }
main { min-height: 100vh; padding-block: 1rem; }
.bar { position: sticky; top: 0; z-index: 1; padding-block: .5rem; background: var(--page); }
#ask { display: flex; flex-wrap: wrap; gap: .4rem; }
#command { flex: 1 1 14rem; min-width: 0; padding: .25rem .6rem; border: 1px solid var(--quiet); border-radius: 5px; background: var(--page); color: inherit; font: 13px/1.6 var(--mono); }
#command::placeholder { color: var(--quiet); }
#answer { height: 6rem; margin-top: .5rem; padding: .4rem .75rem; border-left: 3px solid var(--tone, var(--line)); color: var(--tone, inherit); white-space: pre-wrap; }
button:disabled { border-color: var(--line); opacity: .45; cursor: default; }

.walk { display: grid; grid-template: auto 1fr / 1fr 1fr; gap: 0 2rem; }
.steps { grid-area: 1 / 1 / 3; }
#violated { margin-bottom: .35rem; }
#violated li { margin-right: .5rem; white-space: normal; }
.walk section { margin: 0; }
.walk h2 { margin: .75rem 0 .5rem; }
.walk ol { margin: 0; padding: 0; list-style: none; }
.walk ol button { display: grid; grid-template-columns: 2.4em minmax(0, 1fr); gap: 0 .6rem; width: 100%; text-align: left; font: 13px/1.6 var(--mono); user-select: none; }
.walk i { color: var(--quiet); font-style: normal; text-align: right; }
.walk small { grid-column: 2; color: var(--quiet); font-size: 12px; white-space: pre-wrap; }
#steps button { margin-bottom: .4rem; padding-block: .35rem; }
#remarks li { margin-block: .35rem; }
#disabled button { margin: .15rem 0 .15rem .4rem; font: 13px/1.6 var(--mono); }
#facts { font: 13px/1.7 var(--mono); white-space: pre-wrap; }
#facts li { padding: 0 .5rem; border-left: 3px solid var(--line); }
#facts .changed { border-color: var(--doubt); background: var(--change); font-weight: 700; }
#way button { padding-block: 0; border-color: transparent; background: none; }
#way button:hover, #way li:last-child button { background: var(--current); }
#way b { font-weight: 400; }

@media (max-width: 48rem) {
  .walk { display: block; }
  .state { height: 11rem; overflow: auto; border-bottom: 1px solid var(--line); }
}
@media (max-height: 30rem) { .bar { position: static; } }
@media (scripting: none) { .bar, .walk { display: none; } }
`;
