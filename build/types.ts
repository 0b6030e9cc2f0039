import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import ts from 'typescript';
import { entries, passOn, root } from './entries.js';

/** The default target of TypeScript 5 is ES5, which has no `Iterable` or `Map`. */
const LIBRARY = '/// <reference lib="es2016" />\n';

/**
 * Restates typed arrays that name their buffer (TypeScript 5.7), `NoInfer` (5.4) and private names (not in ES5).
 * This `NoInfer` works only on a bare type parameter, so write `List<NoInfer<T>>` and not `NoInfer<List<T>>`.
 */
function downlevel(declarations: string): string {
  const plain = declarations
    .replace(/(?<=\dArray)<ArrayBuffer(Like)?>/g, '')
    .replaceAll(' #private;', ' private "#private";');
  if (!/\bNoInfer</.test(plain)) return plain;
  return `${plain}type NoInfer<T> = [T][T extends unknown ? 0 : never];\nexport {};\n`;
}

/** Drops the declarations that no user can reach, which are half of them, and fits the rest to old projects. */
export function trimTypes(): void {
  const folder = join(root, 'dist/cjs');
  const program = ts.createProgram(
    entries.map(({ path }) => join(folder, `${path}.d.ts`)),
    { module: ts.ModuleKind.NodeNext, noLib: true, types: [] },
  );
  for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' })) {
    const file = join(folder, name);
    if (!name.endsWith('.d.ts')) continue;
    const source = program.getSourceFile(file);
    if (source === undefined) rmSync(file);
    else
      writeFileSync(
        file,
        (program.getRootFileNames().includes(file) ? LIBRARY : '') + downlevel(source.text),
      );
  }
}

/** Has each ES entry pass on the declarations in `dist/cjs`, so that a `Grid` is one type however it is imported. */
export function shareTypes(): void {
  for (const entry of entries) {
    const from = posix.relative(posix.dirname(entry.path), `cjs/${entry.path}.js`);
    writeFileSync(`${root}dist/${entry.path}.d.ts`, passOn(entry, `./${from}`));
  }
}
