/** `npm run docs` builds the whole site into `_site`. `npm run docs -- FOLDER` adds it to another folder. */
import { rmSync } from 'node:fs';
import { buildApps } from './apps.js';
import { buildManual } from './manual.js';
import { buildReference } from './reference.js';

const OWN_FOLDER = '_site';
const [folder = OWN_FOLDER] = process.argv.slice(2);

if (folder === OWN_FOLDER) rmSync(folder, { recursive: true, force: true });
await buildManual(folder);
await buildApps(folder);
await buildReference(folder);
console.log(`The site is in ${folder}. To look at it, run: npx vite preview --outDir ${folder}`);
