import { readFileSync, writeFileSync } from 'node:fs';
import { format, resolveConfig } from 'prettier';
import { drawChart } from './chart.js';
import { expectations, overviewTable } from './overview.js';
import { machines, recorded } from './results.js';

const PAGE = 'docs/performance.md';
const CHART = 'docs/images/performance.svg';
const NOTICE = '<!-- Edit bench/page/template.md, then run `npm run bench:page`. -->';

/** The performance page and its chart, by path: the template, with the recorded figures in its gaps. */
export async function makePage(): Promise<Record<string, string>> {
  const rows = expectations();
  const parts: Record<string, string | undefined> = {
    overview: overviewTable(rows),
    machine: machines().join(', or '),
  };
  const filled = readFileSync(new URL('template.md', import.meta.url), 'utf8').replace(
    /\{\{(.+?)\}\}/g,
    (_, name: string) => parts[name] ?? recorded(name),
  );
  return {
    [PAGE]: await format(`${filled}\n${NOTICE}`, { ...(await resolveConfig(PAGE)), filepath: PAGE }),
    [CHART]: drawChart(rows),
  };
}

export async function writePage(): Promise<void> {
  for (const [path, text] of Object.entries(await makePage())) writeFileSync(path, text);
}
