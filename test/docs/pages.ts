import { readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));

/** A fenced block of code. */
export interface Block {
  readonly page: string;
  /** The line of its opening fence. */
  readonly line: number;
  /** What follows the fence, such as `ts browser`. */
  readonly kind: string;
  readonly code: string;
}

export interface Page {
  /** From the root of the repository. */
  readonly path: string;
  readonly blocks: readonly Block[];
  /** The text outside the blocks. */
  readonly prose: string;
}

const FENCED = /^( *)(`{3,})(.*)\n([^]*?)^ *\2$/gm;

export function readPage(path: string): Page {
  const text = readFileSync(join(root, path), 'utf8').replaceAll('\r\n', '\n');
  const blocks = [...text.matchAll(FENCED)].map(({ 3: kind, 4: code, index }) => ({
    page: path,
    line: text.slice(0, index).split('\n').length,
    kind: kind.trim(),
    code,
  }));
  return { path, blocks, prose: text.replace(FENCED, '') };
}

const LINK = /\]\(([^)\s]+)[^)]*\)|^\[[^\]]+\]: (\S+)|\b(?:href|src|srcset)="([^"]+)"/gm;

/** The relative links and images of a page. */
export function linksOf({ prose }: Page): string[] {
  return [...prose.replace(/`[^`\n]*`/g, '').matchAll(LINK)]
    .map(([, inline, defined, inHtml]) => inline ?? defined ?? inHtml)
    .filter((link) => !/^[a-z]+:/.test(link));
}

/** Where a link leads. The path is from the root of the repository. */
export function targetOf(page: Page, link: string): { path: string; anchor: string | undefined } {
  const [file, anchor] = decodeURI(link).split('#');
  return { path: file ? posix.join(posix.dirname(page.path), file) : page.path, anchor };
}

export const pages = [
  ...readdirSync(root).filter((name) => name.endsWith('.md')),
  ...readdirSync(join(root, 'docs'), { recursive: true, encoding: 'utf8' }).map((name) => `docs/${name}`),
]
  .filter((path) => path.endsWith('.md'))
  .map(readPage);
