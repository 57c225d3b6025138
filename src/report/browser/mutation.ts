/** The script of a mutation run's page. It starts the viewer, and follows the links to a property's line. */
import { byId, pageData } from './dom.js';

interface Viewer extends HTMLElement {
  report: unknown;
  theme: string;
}

/** The viewer's own colours for a score are the same in both themes, and each is too faint in one of them. */
const RULES = [
  'td.text-red-700, td .text-red-700 { color: var(--bad) }',
  'td.text-yellow-600, td .text-yellow-600 { color: var(--doubt) }',
  'td.text-green-700, td .text-green-700 { color: var(--good) }',
  '.bg-red-600 span { color: #fff }',
  '.bg-green-600 span, .bg-yellow-600 span { color: #000 }',
  // The page has a title of its own, and follows the system's theme as every report does.
  'h1, mte-theme-switch { display: none !important }',
  '.container { max-width: none !important }',
];

const viewer = document.querySelector('mutation-test-report-app') as Viewer;
const darkness = matchMedia('(prefers-color-scheme: dark)');
const followTheme = (): void => {
  viewer.theme = darkness.matches ? 'dark' : 'light';
};
darkness.addEventListener('change', followTheme);
followTheme();
viewer.style.setProperty('--mut-white', 'var(--page)');
viewer.report = pageData();
// Its parts share these sheets, so the rules reach the table within it.
for (const sheet of viewer.shadowRoot?.adoptedStyleSheets ?? []) {
  for (const rule of RULES) sheet.insertRule(rule, sheet.cssRules.length);
}

for (const link of document.querySelectorAll<HTMLAnchorElement>('.properties a')) {
  link.onclick = (event) => {
    // The viewer keeps its own place in the address.
    event.preventDefault();
    document.querySelector('.source [aria-current]')?.removeAttribute('aria-current');
    const line = byId(link.hash.slice(1));
    line.setAttribute('aria-current', 'location');
    line.closest('details')?.setAttribute('open', '');
    line.scrollIntoView({ block: 'center' });
  };
}
