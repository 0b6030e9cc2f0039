import { cpus } from 'node:os';
import { format } from 'prettier';
import type { Report, Suite } from './suite.js';

export const MACHINE = `Node ${process.versions.node} and ${cpus().length} ${cpus()[0].model} cores (${process.arch})`;

export function markdownTable(header: readonly string[], rows: readonly (readonly string[])[]): string {
  return [header, header.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n');
}

/** What a run prints: the suite's method, its figures against their targets, and its tables. */
export function toMarkdown(name: string, suite: Suite, report: Report): Promise<string> {
  const figures = report.figures.map(({ name, measured, target, met }) => [
    name,
    measured,
    target === undefined ? '' : `${target}${met ? '' : ' (**missed**)'}`,
  ]);
  const parts = [
    `## ${suite.title}`,
    suite.method,
    markdownTable(['Figure', 'Measured', 'Target'], figures),
    ...(report.tables ?? []).map(
      ({ caption, header, rows }) => `${caption}:\n\n${markdownTable(header, rows)}`,
    ),
    `Run with \`npm run bench -- ${name}\`, on ${MACHINE}.`,
  ];
  return format(parts.join('\n\n'), { parser: 'markdown' });
}
