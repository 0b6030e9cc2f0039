import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseSync } from 'vite';
import { root } from './entries.js';

/**
 * The package must stay under 3 MB, and its declarations have the same comments. TypeScript's `removeComments`
 * would strip those too, and the annotations by which bundlers know what to leave out.
 */
export function stripComments(): void {
  for (const name of readdirSync(join(root, 'src'), { recursive: true, encoding: 'utf8' })) {
    if (!/(?<!\.d)\.ts$/.test(name)) continue;
    const file = join(root, 'dist', name.replace(/ts$/, 'js'));
    const code = readFileSync(file, 'utf8');
    const prose = parseSync(file, code).comments.filter(({ start }) =>
      /^\/(\/|\*\*)/.test(code.slice(start, start + 3)),
    );
    const stripped = prose.reduceRight(
      (text, { start, end }) => text.slice(0, start).trimEnd() + text.slice(end),
      code,
    );
    writeFileSync(file, stripped);
  }
}
