import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer, type RequestListener, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import sirv from 'sirv';
import { routeFor, type Edited } from './editor/file-routes.js';

export interface EditorOptions {
  /** The folder of the built editor. */
  readonly site: string;
  readonly edited?: Edited;
  /** 0 takes any that is free. */
  readonly port?: number;
}

const LOOPBACK = '127.0.0.1';
/** A browser keeps autosaves by address, so the port stays the same from run to run when it can. */
const USUAL_PORT = 7284;
const PORTS_TRIED = 20;
/** Another name means a page elsewhere that has pointed its own domain at this machine. */
const OWN_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/i;

/** Serves the editor's files and one level, to this machine only. */
export async function serveEditor(options: EditorOptions): Promise<{ server: Server; origin: string }> {
  if (!existsSync(join(options.site, 'index.html')))
    throw new Error(`the editor is not built in ${options.site}; run "npm run build"`);
  const server = createServer(listenerFor(options));
  for (let port = options.port ?? USUAL_PORT; !server.listening; port++) {
    await once(server.listen(port, LOOPBACK), 'listening').catch((cause: NodeJS.ErrnoException) => {
      const isTaken = cause.code === 'EADDRINUSE';
      if (isTaken && options.port === undefined && port < USUAL_PORT + PORTS_TRIED) return;
      const why = isTaken ? 'is in use' : `cannot be opened (${cause.code})`;
      throw new Error(`port ${port} ${why}; choose another with --port`, { cause });
    });
  }
  return { server, origin: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}` };
}

function listenerFor({ site, edited }: EditorOptions): RequestListener {
  // Outside its development mode sirv lists the folder once, and looks up nothing else on disk.
  const serveFile = sirv(site, { etag: true });
  return (request, response) => {
    const answer = (status: number, body: string | Buffer, headers = {}): void => {
      response.writeHead(status, { 'Content-Type': 'text/plain; charset=utf-8', ...headers }).end(body);
    };
    const [path] = (request.url ?? '/').split('?');
    const route = edited && routeFor(edited, request.method, path);
    response.setHeader('Cache-Control', 'no-cache');
    response.setHeader('X-Content-Type-Options', 'nosniff');
    response.setHeader('Referrer-Policy', 'same-origin');
    response.setHeader('Cross-Origin-Resource-Policy', 'same-origin');
    if (!OWN_HOST.test(request.headers.host ?? '')) answer(403, 'The editor only answers on localhost.');
    else if (route)
      route(request)
        .then(async (reply) =>
          answer(reply.status, Buffer.from(await reply.arrayBuffer()), {
            'Content-Type': reply.headers.get('Content-Type'),
          }),
        )
        .catch((error: Error) => answer(500, error.message));
    else if (request.method !== 'GET' && request.method !== 'HEAD') answer(405, '', { Allow: 'GET, HEAD' });
    // A page's links are relative, so its folder needs the closing slash.
    else if (/^(\/[\w-]+)+$/.test(path) && existsSync(join(site, path, 'index.html')))
      answer(302, '', { Location: request.url?.replace(path, `${path}/`) });
    else serveFile(request, response, () => answer(404, 'Not found.'));
  };
}
