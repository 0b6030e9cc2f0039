import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import ts from 'typescript';
import { entries, root } from './entries.js';

/** Half of the declarations are of modules that no user can reach. */
export function pruneTypes(): void {
  const folder = join(root, 'dist/cjs');
  const program = ts.createProgram(
    entries.map(({ path }) => join(folder, `${path}.d.ts`)),
    { module: ts.ModuleKind.NodeNext, noLib: true, types: [] },
  );
  for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' })) {
    const file = join(folder, name);
    if (name.endsWith('.d.ts') && program.getSourceFile(file) === undefined) rmSync(file);
  }
}

/** Has each ES entry pass on the declarations in `dist/cjs`, so that a `Grid` is one type however it is imported. */
export function shareTypes(): void {
  for (const { path } of entries) {
    const from = `'./${posix.relative(posix.dirname(path), `cjs/${path}.js`)}'`;
    const hasDefault = /^export .*\bdefault\b/m.test(readFileSync(`${root}dist/cjs/${path}.d.ts`, 'utf8'));
    const defaultLine = hasDefault ? `export { default } from ${from};\n` : '';
    writeFileSync(`${root}dist/${path}.d.ts`, `export * from ${from};\n${defaultLine}`);
  }
}
