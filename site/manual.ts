import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Eleventy from '@11ty/eleventy';
import highlight from '@11ty/eleventy-plugin-syntaxhighlight';
import * as pagefind from 'pagefind';
import { addressOf, API, EDITOR, rootFrom } from './addresses.js';
import { configureMarkdown } from './markdown.js';
import { readNavigation } from './navigation.js';

const STYLE = ['site/manual.css', 'apps/shared/colors.css', 'apps/shared/icon.svg'];

/** The second-level headings of a rendered page. */
function outlineOf(html: string): { id: string; title: string }[] {
  return [...html.matchAll(/<h2 id="(.*?)".*?><a .*?>(.*?)<\/a>/g)].map(([, id, title]) => ({ id, title }));
}

/** Renders the README and the pages of its navigation, and copies the files that they link to. */
async function renderPages(folder: string): Promise<void> {
  const sections = readNavigation();
  const pages = [{ title: 'Overview', file: 'README.md' }, ...sections.flatMap(({ pages }) => pages)].filter(
    ({ file }) => addressOf(file) !== API,
  );
  const copies = new Set(STYLE);
  await new Eleventy('site', folder, {
    quietMode: true,
    configPath: false,
    config(config) {
      config.setTemplateFormats(['md']);
      config.addPlugin(highlight, { lineSeparator: '\n', preAttributes: { tabindex: 0 } });
      config.amendLibrary('md', (markdown) => configureMarkdown(markdown, (file) => copies.add(file)));
      config.addFilter('address', addressOf);
      config.addFilter('outline', outlineOf);
      config.addGlobalData('site', { sections, api: API, editor: EDITOR });
      pages.forEach(({ title, file }, index) =>
        config.addTemplate(file, readFileSync(file, 'utf8'), {
          title,
          file,
          root: rootFrom(file),
          previous: pages[index - 1],
          next: pages[index + 1],
          permalink: addressOf(file),
          layout: 'page.njk',
          // Braces in a page are its own text, not a template's.
          templateEngineOverride: 'md',
        }),
      );
    },
  }).write();
  for (const file of copies) cpSync(file, join(folder, addressOf(file)));
}

async function indexPages(folder: string): Promise<void> {
  const { index, errors } = await pagefind.createIndex();
  if (index) {
    errors.push(...(await index.addDirectory({ path: folder })).errors);
    errors.push(...(await index.writeFiles({ outputPath: join(folder, 'pagefind') })).errors);
  }
  await pagefind.close();
  if (errors.length > 0) throw new Error(`The search index failed: ${errors.join('; ')}`);
}

/** Writes the manual and its search index. */
export async function buildManual(folder: string): Promise<void> {
  await renderPages(folder);
  await indexPages(folder);
}
