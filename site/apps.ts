import { join, resolve } from 'node:path';
import { build } from 'vite';
import { EDITOR } from './addresses.js';

/** Writes the editor and the games. On the site, and only there, the editor and the gallery link to the manual. */
export async function buildApps(folder: string): Promise<void> {
  await build({
    configFile: 'apps/vite.config.ts',
    logLevel: 'warn',
    define: { 'import.meta.env.VITE_MANUAL': JSON.stringify('../') },
    build: { outDir: resolve(join(folder, EDITOR)), emptyOutDir: false },
    plugins: [
      {
        name: 'link-the-gallery-to-the-manual',
        transformIndexHtml: (html, { path }) =>
          path === '/games/index.html'
            ? html.replace('</header>', '<a href="../../">Manual</a></header>')
            : html,
      },
    ],
  });
}
