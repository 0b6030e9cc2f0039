import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

/** A module that users import. */
export interface Entry {
  /** Such as `pathwright/hex`. */
  readonly specifier: string;
  /** Such as `hex`, or `index` for the root. */
  readonly name: string;
  /** Where it lies below `dist`, with no extension, such as `hex/index`. */
  readonly path: string;
}

export const manifest = JSON.parse(readFileSync(`${root}package.json`, 'utf8')) as {
  exports: object;
  peerDependencies: object;
  browserslist: string[];
};

/** The `exports` of package.json are the one list of entries. */
export const entries: readonly Entry[] = Object.keys(manifest.exports)
  .filter((key) => /^\.(\/\w+)?$/.test(key))
  .map((key) => ({
    specifier: `pathwright${key.slice(1)}`,
    name: key.slice(2) || 'index',
    path: `${key}/index`.slice(2),
  }));

/** The text of a module that exports all that an entry does, from another file. */
export function passOn({ path }: Entry, from: string): string {
  const hasDefault = /^export .*\bdefault\b/m.test(readFileSync(`${root}src/${path}.ts`, 'utf8'));
  return `export * from '${from}';\n${hasDefault ? `export { default } from '${from}';\n` : ''}`;
}
