import { existsSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';

const apps = fileURLToPath(new URL('.', import.meta.url));
const source = join(apps, '../src');
const games = join(apps, 'games');

/** A page is a folder with an index.html: `.` is the editor, `games` the gallery, `games/NAME` a game. */
function allPages(): string[] {
  const names = existsSync(games) ? readdirSync(games) : [];
  return ['.', 'games', ...names.map((name) => `games/${name}`)].filter((page) =>
    existsSync(join(apps, page, 'index.html')),
  );
}

// To build some pages alone: PAGES=games/squad SITE=/tmp/squad npm run build:apps
const pages = process.env.PAGES?.split(',') ?? allPages();

export default defineConfig({
  root: apps,
  base: './',
  appType: 'mpa',
  publicDir: false,
  resolve: {
    alias: [
      { find: /^pathwright$/, replacement: `${source}/index.ts` },
      { find: /^pathwright\/(\w+)$/, replacement: `${source}/$1/index.ts` },
      // The package must stay under 3 MB: Recast as a binary file in place of text, and no more than a decoder.
      { find: /^@recast-navigation\/wasm$/, replacement: '@recast-navigation/wasm/wasm' },
      { find: /^meshoptimizer$/, replacement: 'meshoptimizer/decoder' },
    ],
  },
  build: {
    outDir: process.env.SITE ? resolve(process.env.SITE) : join(apps, '../dist/site'),
    // A folder named by SITE may hold other files, so only our own is ever emptied.
    emptyOutDir: !process.env.SITE,
    sourcemap: false,
    license: { fileName: 'licenses.md' },
    reportCompressedSize: false,
    // Phaser is one chunk of this size, and only its own game loads it.
    chunkSizeWarningLimit: 2000,
    rolldownOptions: { input: pages.map((page) => join(apps, page, 'index.html')) },
  },
});
