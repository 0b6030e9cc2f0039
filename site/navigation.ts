import { readFileSync } from 'node:fs';

export interface Section {
  readonly title: string;
  /** Each `file` is a Markdown page, from the root of the repository. */
  readonly pages: readonly { readonly title: string; readonly file: string }[];
}

/** The site's navigation is the table under "The manual" in the README: a row is a section, and its links are its pages. */
export function readNavigation(): Section[] {
  const [, manual] = readFileSync('README.md', 'utf8').split('## The manual');
  return [...manual.matchAll(/^\| ([^|]+?) +\| (\[.*)/gm)].map(([, title, links]) => ({
    title,
    pages: [...links.matchAll(/\[(.+?)\]\((.+?)\)/g)].map(([, title, file]) => ({
      title: title.replaceAll('\\', ''),
      file,
    })),
  }));
}
