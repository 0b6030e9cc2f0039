import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import envPaths from 'env-paths';
import type { Edited } from '../editor/file-routes.js';
import { KeptDrafts } from '../editor/kept-drafts.js';
import { OpenedFile } from '../editor/opened-file.js';
import { serveEditor } from '../editor-server.js';
import type { LevelFlags } from '../flags.js';
import type { Status } from '../status.js';
import type { Terminal } from '../terminal.js';

interface EditFlags extends LevelFlags {
  readonly port?: number;
  /** False with `--no-open`. */
  readonly open: boolean;
}

/** Resolves once the editor is served. The server then keeps the process alive. */
export default async function edit(terminal: Terminal, flags: EditFlags, file?: string): Promise<Status> {
  const { bold, dim } = terminal.colors;
  const edited = file === undefined ? undefined : editing(await OpenedFile.open(terminal, flags, file));
  const site = fileURLToPath(new URL('../../site', import.meta.url));
  const { origin } = await serveEditor({ site, edited, port: flags.port });
  const address = `${origin}/${edited ? `?key=${edited.key}` : ''}`;
  terminal.print('The editor is at ', [address, bold]);
  terminal.print(`The games are at ${origin}/games/`);
  terminal.print(['Press Ctrl+C to stop.', dim]);
  if (flags.open)
    openBrowser(address, () => terminal.warn('note: no browser started; open the address yourself'));
  return 0;
}

function editing(file: OpenedFile): Edited {
  const { data } = envPaths('pathwright', { suffix: '' });
  const drafts = file.id === undefined ? undefined : new KeptDrafts(join(data, 'drafts', file.id));
  return { file, drafts, key: randomBytes(16).toString('hex') };
}

/** No shell is involved, so nothing in the address can be taken as a command. */
function openBrowser(address: string, onFailure: () => void): void {
  const openers: Partial<Record<NodeJS.Platform, string[]>> = {
    darwin: ['open'],
    win32: ['rundll32', 'url.dll,FileProtocolHandler'],
  };
  const [program, ...args] = openers[process.platform] ?? ['xdg-open'];
  spawn(program, [...args, address], { stdio: 'ignore', detached: true })
    .on('error', onFailure)
    .on('exit', (code) => code !== 0 && onFailure())
    .unref();
}
