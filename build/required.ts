import { mkdirSync, writeFileSync } from 'node:fs';
import { entries, passOn, root } from './entries.js';

/**
 * What Node's `require` loads: a module that passes an entry on. Node 20.19 takes it for a cycle when the very module
 * that is required also waits its turn among a program's imports, and nothing imports these.
 */
export function writeRequired(): void {
  mkdirSync(`${root}dist/required`, { recursive: true });
  for (const entry of entries)
    writeFileSync(`${root}dist/required/${entry.name}.js`, passOn(entry, `../${entry.path}.js`));
}
