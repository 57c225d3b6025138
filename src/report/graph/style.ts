/** What the graph page adds to the reports' style sheet. No part changes its size or its place with a step. */
export const GRAPH_STYLE = `
main { display: flex; flex-direction: column; max-width: none; min-height: 100dvh; padding-block: 1rem .5rem; }
header { margin-bottom: .5rem; padding-bottom: .25rem; }
header.plain { --tone: var(--line); }
h1 { margin: 0; }
.throughout { max-height: 20vh; overflow: auto; }
.note { margin: 0 0 .5rem; }
.explorer { display: flex; flex: 1 0 min(26rem, 100dvh - 1rem); gap: .5rem 1.5rem; min-height: 0; contain: size; }
figure { display: flex; flex: 1; flex-direction: column; gap: .4rem; min-width: 0; min-height: 0; margin: 0; padding-top: 3px; }
.zoom button { min-width: 2.2rem; }
#actual { width: 4rem; padding-inline: 0; }
.zoom .keys { overflow: hidden; text-overflow: ellipsis; }
.picture { display: grid; flex: 1; min-height: 0; overflow: auto; border: 1px solid var(--line); border-radius: 6px; cursor: grab; user-select: none; }
svg { margin: auto; font: 12px var(--mono); text-rendering: geometricPrecision; }
svg text { fill: var(--ink); white-space: pre; }
svg .name { fill: var(--quiet); font: 11px system-ui, sans-serif; }
svg .aside, .arrow text { fill: var(--quiet); }
#head { fill: var(--quiet); }
#lit-head { fill: var(--accent); }
.arrow path { fill: none; stroke: var(--quiet); stroke-opacity: .45; marker-end: url(#head); }
.arrow rect { fill: var(--page); fill-opacity: .9; }
.arrow:is(.open, .taken, .hinted) path { stroke: var(--accent); stroke-opacity: 1; stroke-width: 2; marker-end: url(#lit-head); }
.arrow.open:not(.taken) path { stroke-width: 1.5; stroke-dasharray: 5 3; }
.arrow:is(.open, .taken) text { fill: var(--accent); }
.arrow.arrow.hinted path { stroke-width: 3; stroke-dasharray: none; }
.state { cursor: pointer; }
.state rect { fill: var(--panel); stroke: var(--line); stroke-width: 1.5; }
.state.frontier rect { fill: var(--page); }
.state.initial .name { fill: var(--ink); font-weight: 700; }
.state:is(.taken, .open, :hover) rect { stroke: var(--accent); }
.state.open:not(.taken) rect { stroke-dasharray: 5 3; }
.state.state.hinted rect { stroke-width: 2.5; stroke-dasharray: none; }
.state.state.here rect { fill: var(--current); stroke-width: 3; stroke-dasharray: none; }
svg :is(rect, .arrow path) { vector-effect: non-scaling-stroke; }
.numeral, .far text, .far .arrow rect { display: none; }
.far .numeral { display: inline; font: 600 min(12px / var(--scale), 130px) system-ui, sans-serif; text-anchor: middle; dominant-baseline: central; }

.walker { display: flex; flex: none; flex-direction: column; gap: .35rem; width: min(26rem, 100%); min-height: 0; padding-top: 3px; }
.walker-head { display: flex; align-items: baseline; justify-content: space-between; gap: 1rem; white-space: nowrap; }
.walker :is(ol, ul) { position: relative; min-height: 0; overflow: auto; }
.walker :focus-visible { outline-offset: -2px; }
.walker:only-child { width: min(48rem, 100%); }
.walker h2 { margin: 0; }
.walker h3 { margin: .35rem 0 0; overflow: hidden; flex: none; white-space: nowrap; text-overflow: ellipsis; }
.walker ol { margin: 0; padding: 0; list-style: none; }
#facts { flex: 3 1 0; font: 13px/1.7 var(--mono); white-space: pre-wrap; }
#facts li { margin-bottom: 1px; padding: 0 .5rem; border-left: 3px solid var(--line); }
#facts .changed { border-color: var(--doubt); background: var(--change); font-weight: 700; }
.walker li button { display: grid; grid-template-columns: 1.6em 1fr auto; align-items: baseline; gap: 0 .5rem; width: 100%; text-align: left; font: 13px/1.6 var(--mono); user-select: none; touch-action: manipulation; }
.walker kbd { text-align: center; }
.walker i { color: var(--quiet); font-style: normal; text-align: right; }
.walker small { grid-column: 2 / 4; color: var(--quiet); font-size: 12px; white-space: pre-wrap; }
#steps { flex: 6 1 0; }
#way { flex: 2.5 1 0; }
.walker small.doubt, #unsure { color: var(--doubt); font-weight: 400; }
#unsure { font-size: .87rem; }
#steps button { margin-bottom: .4rem; padding-block: .35rem; }
#way button { padding-block: 0; border-color: transparent; background: none; }
#way button:hover { background: var(--current); }
#way b { font-weight: 400; }
button:disabled { border-color: var(--line); opacity: .45; cursor: default; }

@media (max-width: 55rem) {
  .explorer { flex: 1 0 calc(100dvh - 1rem); flex-direction: column; }
  figure { flex: 2 1 0; }
  .walker, .walker:only-child { flex: 3 1 0; width: auto; }
}
@media (scripting: none), print { .walker, .zoom { display: none; } }
@media print { .explorer, figure { display: block; contain: none; } svg { max-width: 100%; height: auto !important; } }
`;
