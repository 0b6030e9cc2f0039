/** Where each file of the repository lies on the site. Every link is relative, so one build works under any path. */
import { posix } from 'node:path';

export const API = 'api/index.html';
export const EDITOR = 'editor/';

/** The manual's links to the editor name the address that `pathwright edit` serves. */
const LOCAL_EDITOR = 'http://127.0.0.1:7284/';

const MOVED: Record<string, string | undefined> = {
  'README.md': 'index.html',
  'docs/api.md': API,
  LICENSE: 'LICENSE.txt',
};

export function addressOf(file: string): string {
  return MOVED[file] ?? file.replace(/\.md$/, '.html');
}

/** The way from the site's page for this file up to the site's root, such as `../`. */
export function rootFrom(page: string): string {
  return '../'.repeat(addressOf(page).split('/').length - 1) || './';
}

/** A link of a Markdown page as the site has it, and the file of the repository that it leads to, if any. */
export function resolveLink(page: string, link: string): { href: string; file?: string } {
  if (link.startsWith(LOCAL_EDITOR)) return { href: link.replace(LOCAL_EDITOR, rootFrom(page) + EDITOR) };
  if (/^(#|[a-z]+:)/.test(link)) return { href: link };
  const [path, anchor = ''] = link.split(/(?=#)/);
  const file = posix.join(posix.dirname(page), decodeURI(path));
  return { href: rootFrom(page) + encodeURI(addressOf(file)) + anchor, file };
}
