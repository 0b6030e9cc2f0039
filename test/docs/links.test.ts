import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { linksOf, pages, readPage, root, targetOf, type Page } from './pages.js';

/** The anchors that GitHub gives a page's headings. */
function anchorsOf({ prose }: Page): string[] {
  return [...prose.matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, '')
      .replaceAll(' ', '-'),
  );
}

function leadsSomewhere(page: Page, link: string): boolean {
  const { path, anchor } = targetOf(page, link);
  if (path.startsWith('..') || !existsSync(join(root, path))) return false;
  return !anchor || !path.endsWith('.md') || anchorsOf(readPage(path)).includes(anchor);
}

test.each(pages.map((page) => [page.path, page] as const))(
  'relative links of %s lead somewhere',
  (_, page) => {
    expect(linksOf(page).filter((link) => !leadsSomewhere(page, link))).toEqual([]);
  },
);
