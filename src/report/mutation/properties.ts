/** What each property caught, for the page of a mutation run, with a link to its line. */
import { counted } from '../../../engines/kit/text.js';
import type { PropertyCredit } from '../../mutate/types.js';
import { markup, type Content, type Markup } from '../html/markup.js';

export function propertiesSection(properties: PropertyCredit[], sources: Record<string, string>): Content {
  if (properties.length === 0) return false;
  const files = [...new Set(properties.flatMap(({ location }) => location?.file ?? []))].filter(
    (file) => sources[file],
  );
  const idOf = (file: string, line: number): string => `line-${files.indexOf(file)}-${line}`;
  const placeOf = ({ location }: PropertyCredit): Content => {
    if (!location) return false;
    const { file, line } = location;
    return files.includes(file) ? markup`<a href="#${idOf(file, line)}">${file}:${line}</a>` : `${file}:${line}`;
  };
  const rows = properties
    .toSorted((a, b) => Number(b.hollow) - Number(a.hollow) || Math.sign(a.kills) - Math.sign(b.kills))
    .map((property) => {
      const [mark, meaning] = findingOf(property);
      return markup`<tr><td>${mark}</td><th scope="row"><code>${property.name}</code><div class="quiet">${placeOf(property)}</div></th><td>${meaning}</td></tr>`;
    });
  const listings = files.map((file) => {
    const lines = (sources[file] ?? '').trimEnd().split('\n');
    const items = lines.map((text, at) => markup`<li id="${idOf(file, at + 1)}">${text}</li>`);
    return markup`<details class="source"><summary>The text of <code>${file}</code></summary><ol tabindex="0">${items}</ol></details>`;
  });
  return markup`<section><h2>Properties</h2><div class="scroller"><table class="properties"><tbody>${rows}</tbody></table></div>${listings}</section>`;
}

function findingOf({ kills, hollow }: PropertyCredit): [mark: Markup, meaning: string] {
  if (kills > 0) return [markup`<span class="status good">${counted(kills, 'kill')}</span>`, 'It catches a bug.'];
  return hollow
    ? [markup`<span class="status bad">hollow</span>`, 'It holds in every mutant, so it caught no bug.']
    : [markup`<span class="status doubt">no kill</span>`, 'It caught no bug, but was not checked on every mutant.'];
}
