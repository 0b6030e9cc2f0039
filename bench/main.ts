/** `npm run bench -- [SUITE...] [--write]` runs suites. With --write it records them, for the performance page. */
import { readdirSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { writePage } from './page/page.js';
import { record } from './page/results.js';
import { toMarkdown } from './report.js';
import type { Suite } from './suite.js';

function modulesIn(folder: string): string[] {
  return readdirSync(new URL(folder, import.meta.url)).map((file) => file.replace(/\.ts$/, ''));
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { write: { type: 'boolean' } },
});
const known = modulesIn('suites');
const unknown = positionals.filter((name) => !known.includes(name));
if (unknown.length > 0) {
  console.error(`There is no suite ${unknown.join(', ')}. The suites are ${known.join(', ')}.`);
  process.exit(2);
}

// The search loop is shared, and slows once it has met several kinds of map. So all are run before any timing.
for (const name of modulesIn('warm-ups')) {
  const warmUp = (await import(`./warm-ups/${name}.js`)) as { default: () => void };
  warmUp.default();
}

for (const name of positionals.length > 0 ? positionals : known) {
  const { default: suite } = (await import(`./suites/${name}.js`)) as { default: Suite };
  const report = await suite.run();
  console.log(await toMarkdown(name, suite, report));
  if (values.write) record(name, report);
}
if (values.write) await writePage();
