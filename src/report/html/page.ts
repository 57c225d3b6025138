/** The frame of every HTML report, with a policy that lets it load nothing and run only its own script. */
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { markup, type Content } from './markup.js';

interface Page {
  title: string;
  body: Content;
  style: string;
  script: string;
  /** For the script, which finds it in the element `data`. */
  data?: object;
  /** The script adds styles and icons of its own, which have no hash. */
  selfStyled?: boolean;
}

export function pageOf({ title, body, style, script, data, selfStyled }: Page): string {
  const styles = selfStyled ? "style-src 'unsafe-inline'; img-src data:" : `style-src ${hashOf(style)}`;
  const policy = `default-src 'none'; ${styles}; script-src ${hashOf(script)}; base-uri 'none'; form-action 'none'`;
  const json = data && JSON.stringify(data).replaceAll('<', '\\u003c');
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
${markup`<title>${title}</title>`.toString()}
<style>${style}</style>
</head>
<body>
${markup`<main>${body}</main>`.toString()}
${json ? `<script type="application/json" id="data">${json}</script>\n` : ''}<script>${script}</script>
</body>
</html>
`;
}

/** A script from the build, by its name among the imports of package.json. */
export function bundled(name: `#${string}`): string {
  return readFileSync(createRequire(import.meta.url).resolve(name), 'utf8');
}

function hashOf(source: string): string {
  return `'sha256-${createHash('sha256').update(source).digest('base64')}'`;
}
