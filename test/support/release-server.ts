import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { execaSync } from 'execa';
import { Header } from 'tar';
import { onTestFinished } from 'vitest';

export const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');

/** Written header by header, so that it can hold entries that no archiver would write. */
export function archiveOf(entries) {
  const blocks = entries.flatMap(({ content = '', ...fields }) => {
    const body = Buffer.from(content);
    const header = new Header({ type: 'File', mode: 0o644, mtime: new Date(0), size: body.length, ...fields });
    header.encode();
    return [header.block, body, Buffer.alloc(-body.length & 511)];
  });
  return gzipSync(Buffer.concat([...blocks, Buffer.alloc(1024)]));
}

export function makeCertificate(folder) {
  const [key, cert] = [join(folder, 'key.pem'), join(folder, 'cert.pem')];
  const subject = ['-subj', '/CN=localhost', '-addext', 'subjectAltName=DNS:localhost,IP:127.0.0.1'];
  execaSync('openssl', [
    'req',
    '-x509',
    '-newkey',
    'rsa:2048',
    '-nodes',
    '-days',
    '2',
    '-keyout',
    key,
    '-out',
    cert,
    ...subject,
  ]);
  return { path: cert, key: readFileSync(key), cert: readFileSync(cert) };
}

export async function listening(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return server.address().port;
}

/** Serves `bytes` at every path, with ranges. Each of `mishaps` answers one request first. */
export async function releaseServer(certificate, bytes, mishaps = []) {
  const requests = [];
  const serve = (response, request) => {
    const start = Number(/bytes=(\d+)-/.exec(request.headers.range ?? '')?.[1] ?? 0);
    if (start >= bytes.length) return response.writeHead(416).end();
    const range = start > 0 ? { 'content-range': `bytes ${start}-${bytes.length - 1}/${bytes.length}` } : {};
    response
      .writeHead(start > 0 ? 206 : 200, { 'content-length': bytes.length - start, ...range })
      .end(bytes.subarray(start));
  };
  const server = createServer(certificate, (request, response) => {
    requests.push({ url: request.url, ...request.headers });
    (mishaps[requests.length - 1] ?? serve)(response, request);
  });
  return { requests, url: `https://127.0.0.1:${await listening(server)}` };
}
