import { once } from 'node:events';
import { PassThrough } from 'node:stream';
import { onTestFinished } from 'vitest';
import { serveEditor } from '../../src/cli/editor-server.js';
import { KeptDrafts } from '../../src/cli/editor/kept-drafts.js';
import { OpenedFile } from '../../src/cli/editor/opened-file.js';
import { Terminal } from '../../src/cli/terminal.js';

let runs = 0;

/** One run of `pathwright edit`, in this process and on loopback, until it is stopped or the test ends. */
export async function startEdit({ site, path, drafts, port = 0, flags = {}, input }) {
  const [stdin, stdout, stderr] = [new PassThrough().end(input), new PassThrough(), new PassThrough()];
  const file = await OpenedFile.open(new Terminal({ stdin, stdout, stderr, env: {} }), flags, path);
  const key = `key${runs++}`;
  const { server, origin } = await serveEditor({
    site,
    port,
    edited: { file, key, drafts: new KeptDrafts(drafts) },
  });
  const stop = async () => {
    if (!server.listening) return;
    const closed = once(server.close(), 'close');
    server.closeAllConnections();
    await closed;
  };
  onTestFinished(stop);
  return { origin, key, address: `${origin}/?key=${key}`, port: server.address().port, stop };
}
