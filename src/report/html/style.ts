/** The page's one style sheet. Each tone has a sign and an outline of its own, so that none rests on colour. */
export const STYLE = `
:root {
  color-scheme: light dark;
  --page: #fff; --panel: #f5f6f8; --line: #dcdfe5; --ink: #1b1f27; --quiet: #5c6573;
  --accent: #2456c9; --current: #e6edfd; --change: #fff5d6;
  --good: #17713a; --bad: #bd2130; --doubt: #8a5a00; --fault: #7a3bb5;
  --mono: ui-monospace, SFMono-Regular, Menlo, Consolas, 'Liberation Mono', monospace;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #12151b; --panel: #1b1f28; --line: #303643; --ink: #e3e7ee; --quiet: #9aa4b4;
    --accent: #86acff; --current: #1d2a47; --change: #302a17;
    --good: #5fcb85; --bad: #ff8a8f; --doubt: #e8b44c; --fault: #c9a0f5;
  }
}
html { scroll-padding-block: 3rem; }
* { box-sizing: border-box; }
body { margin: 0; background: var(--page); color: var(--ink); font: 15px/1.5 system-ui, sans-serif; }
main { max-width: 90rem; margin: auto; padding: 2rem clamp(.75rem, 3vw, 2.5rem); overflow-wrap: anywhere; }
h1 { display: flex; flex-wrap: wrap; align-items: center; gap: .25rem .75rem; margin: 0 0 .5rem; font-size: 1.3rem; }
h2 { margin: 2rem 0 .75rem; font-size: 1.1rem; }
h3 { margin: 0 0 .35rem; font-size: .95rem; }
p { margin: .35rem 0; }
ul { margin: 0; padding: 0; list-style: none; }
section { margin: 1.25rem 0; min-width: 0; }
a { color: var(--accent); text-decoration: none; }
a:hover, .trace a { text-decoration: underline; }
code, pre, kbd, output { font: .87em/1.5 var(--mono); }
pre { margin: 0; padding: .75rem 1rem; overflow: auto; border-radius: 6px; background: var(--panel); }
kbd { padding: 0 .3em; border: 1px solid var(--line); border-radius: 4px; background: var(--panel); }
summary, button { cursor: pointer; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 1px; }

.good { --tone: var(--good); --sign: '✓'; }
.bad { --tone: var(--bad); --sign: '✗'; }
.doubt { --tone: var(--doubt); --sign: '?'; }
.fault { --tone: var(--fault); --sign: '!'; }
.quiet { color: var(--quiet); font-size: .9em; }
.badge, .status { color: var(--tone); white-space: nowrap; }
.badge::before, .status::before { content: var(--sign); display: inline-block; width: 1.2em; font-weight: 700; }
.badge { padding: .1em .55em; border: 1px solid var(--tone); border-radius: 5px; font-size: .78em; font-weight: 700; }
h1 .badge { background: var(--tone); color: var(--page); }
.badge.doubt { border-style: dashed; background: none; color: var(--tone); }
.tag { padding: 0 .45em; border: 1px solid var(--line); border-radius: 1em; color: var(--quiet); font-size: .85em; }
header { margin-bottom: 1.25rem; padding-bottom: 1rem; border-bottom: 2px solid var(--tone); }
header.doubt { border-bottom-style: dashed; }
.cause { font-size: 1.05rem; }
.note { margin: .75rem 0; padding: .5rem .85rem; border-left: 3px solid var(--tone, var(--accent)); background: var(--panel); }
.note b { margin-right: .4em; color: var(--tone, var(--accent)); }
.lists { display: flex; flex-wrap: wrap; gap: 1rem 3.5rem; margin: 1rem 0; }
.lists section { margin: 0; }
.lists .status { display: inline-block; min-width: 6.5em; }

.scroller { max-height: 80vh; overflow: auto; border: 1px solid var(--line); border-radius: 6px; }
table { min-width: 100%; border-spacing: 0; overflow-wrap: normal; }
th, td { padding: .4rem .75rem; border-bottom: 1px solid var(--line); text-align: left; vertical-align: baseline; }
tbody th { font-weight: 400; }
tbody tr:last-child > * { border-bottom: 0; }
thead th { position: sticky; top: 0; z-index: 2; font-size: 14px; background: var(--panel); }

.tallies { display: flex; flex-wrap: wrap; gap: 0 1.75rem; }
.tallies b { color: var(--tone); font-size: 1.4rem; }
.glance { font-size: .92em; }
.glance tbody th { width: 34%; min-width: 11rem; overflow-wrap: anywhere; }
.gist { min-width: 11rem; max-width: 24rem; overflow-wrap: break-word; }
.number { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums; }
.twins { margin: .5rem 0; color: var(--quiet); }
.twins ul { padding-left: 1.1rem; }
.spec { padding: 0 .25rem; border-top: 1px solid var(--line); }
.spec[open] { padding-bottom: 1rem; }
.spec > summary { padding: .55rem 0; }
.spec > summary b { margin: 0 .4em; font-weight: 600; }
.spec > summary .status { font-size: .9em; }

.controls { display: flex; align-items: baseline; gap: .3rem; font-size: .87rem; white-space: nowrap; }
.controls button { padding: .3rem .65rem; touch-action: manipulation; user-select: none; }
.controls output { padding: 0 .4rem; }
.controls .keys { margin-left: auto; }
.stepper { position: sticky; bottom: 0; z-index: 4; padding-block: .5rem; background: var(--page); }
.readout { display: none; min-height: 4.6rem; max-height: 35vh; margin-bottom: .5rem; padding: .3rem .6rem; overflow: auto; border-left: 3px solid var(--accent); background: var(--current); font: 13px/1.6 var(--mono); }
.wide .readout { display: block; }
.readout:empty::before { content: 'The table is wider than the window. Step through it, and each action and its changes show here.'; color: var(--quiet); font-family: system-ui, sans-serif; }
.readout > * { display: inline-block; margin-right: 1.5rem; vertical-align: top; }
.readout strong { display: block; }
.readout :is(b, small) { font: inherit; }
button { padding: .2rem .6rem; border: 1px solid var(--line); border-radius: 5px; background: var(--panel); color: inherit; font: inherit; }
button:hover { border-color: var(--accent); }
.trace td, .trace th[scope=col] { border-left: 1px solid var(--line); font-family: var(--mono); font-size: 13px; }
.trace td { color: var(--quiet); }
.trace td > div, .trace th[scope=col] > div { width: max-content; max-width: min(44ch, 50vw); overflow-wrap: anywhere; white-space: pre-wrap; }
.trace th:first-child { position: sticky; left: 0; z-index: 1; width: 1%; background: var(--page); box-shadow: 1px 0 var(--line); }
.trace thead th:first-child { z-index: 3; background: var(--panel); }
.step { display: flex; gap: .6em; width: max-content; max-width: min(17rem, 32vw); font-size: 14px; overflow-wrap: anywhere; }
.step i { flex: none; min-width: 1.2em; color: var(--quiet); font-style: normal; text-align: right; }
.breach { width: max-content; max-width: min(17rem, 32vw); font-size: 13px; font-weight: 600; white-space: normal; overflow-wrap: anywhere; }
.step small { display: block; color: var(--quiet); font: 12px/1.4 var(--mono); }
.trace tbody tr:first-child td, .trace td.changed { color: var(--ink); }
.trace td.changed { background: var(--change); }
del, .whole { color: var(--quiet); }
del, ins { text-decoration: none; }
ins { font-weight: 700; }
.changed b { font-weight: 400; }
.whole { margin-top: .15rem; font-size: 12px; }
.trace tr[aria-current] > :not(.changed) { background: var(--current); color: var(--ink); }
.trace tr[aria-current] > th { box-shadow: inset 3px 0 var(--accent), 1px 0 var(--line); }
.trace tr[aria-current] i { color: var(--accent); font-weight: 700; }
.trace tr:focus-visible { outline: 0; }
.trace tr:focus-visible > th { outline: 2px solid var(--accent); outline-offset: -2px; }

.throughout { margin: 0 0 .6rem; color: var(--quiet); font-size: .9em; }
.throughout > * { display: inline-block; margin-right: 1.25rem; vertical-align: top; }
.throughout span { font: 13px/1.5 var(--mono); vertical-align: baseline; }
.trace .gap > * { padding-block: .6rem; background: var(--panel); color: var(--quiet); font: italic 14px system-ui, sans-serif; }

.lane-0 { --lane: light-dark(#2456c9, #86acff); } .lane-1 { --lane: light-dark(#b4490b, #ffab70); }
.lane-2 { --lane: light-dark(#0b7570, #5ad1c8); } .lane-3 { --lane: light-dark(#a12a8c, #f09be0); }
.trace th.lane, .trace td.lane { width: 1%; padding-inline: .5rem; border-left: 0; text-align: center; }
.trace th.lane > div { margin: auto; color: var(--lane); }
.trace td.lane, .trace tr[aria-current] > td.lane { background-image: linear-gradient(var(--line), var(--line)); background-size: 2px 100%; background-position: center; background-repeat: no-repeat; }
.trace td.lane > div { max-width: min(36ch, 40vw); margin: -.15rem auto; padding: .1rem .55rem; border: 1px solid var(--lane, var(--quiet)); border-radius: 6px; background: var(--page); color: var(--lane, var(--ink)); }
.trace td.lane[colspan], .trace tr[aria-current] > td.lane[colspan] { background-image: none; }
.trace td.lane[colspan] > div { width: auto; min-width: min(16ch, 40vw); max-width: none; border-style: dashed; }

.trace[data-loop] th:first-child { padding-left: 2.25rem; }
.loop > th::before { content: ''; position: absolute; inset: 0 auto -1px .6rem; width: 1rem; border: solid var(--accent); border-width: 0 0 0 2px; }
.loop-start > th::before { top: calc(1.05rem - 1px); border-top-width: 2px; border-top-left-radius: 8px; }
.loop-end > th::before { bottom: auto; height: 1.15rem; width: 1.3rem; border-bottom-width: 2px; border-bottom-left-radius: 8px; }
.loop-start > th::after { content: ''; position: absolute; top: calc(1.05rem - 5px); left: 1.45rem; border: 5px solid transparent; border-left: 8px solid var(--accent); }
.loop-start.loop-end > th::before { top: calc(.65rem - 1px); width: 1rem; height: 1rem; }
.loop-start.loop-end > th::after { top: calc(.65rem - 5px); }
.part > summary { padding: .2rem 0; color: var(--quiet); font-size: .9em; }
.loop-note { color: var(--accent); }

@media (max-width: 50rem) { .keys { display: none; } }
@media (max-width: 40rem) { main { padding-top: 1rem; } th, td { padding-inline: .5rem; } }
@media (scripting: none), print { .stepper { display: none; } }
@media print { .scroller { max-height: none; overflow: visible; } }
`;
