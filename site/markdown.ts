/** Has Markdown that was written for a git host come out the same on the site. */
import { statSync } from 'node:fs';
import { slug } from 'github-slugger';
import type MarkdownIt from 'markdown-it';
import anchor from 'markdown-it-anchor';
import { resolveLink } from './addresses.js';

type Token = ReturnType<MarkdownIt['parse']>[number];

/** Points a link or a picture at the site's copy of its file. A link to a folder of source code becomes plain text. */
function relink(tokens: Token[], page: string, onFile: (file: string) => void): void {
  tokens.forEach((token, index) => {
    const attribute = token.type === 'image' ? 'src' : 'href';
    const link = token.attrGet(attribute);
    if (link === null) return;
    const { href, file } = resolveLink(page, link);
    token.attrSet(attribute, href);
    if (file === undefined || file.endsWith('.md')) return;
    if (statSync(file).isFile()) return onFile(file);
    const close = tokens.findIndex(({ type }, at) => at > index && type === 'link_close');
    token.hidden = tokens[close].hidden = true;
  });
}

/** @param onFile Is told of each file, other than a page, that the site needs a copy of. */
export function configureMarkdown(markdown: MarkdownIt, onFile: (file: string) => void): void {
  markdown.use(anchor, {
    slugify: slug,
    level: 2,
    tabIndex: false,
    permalink: anchor.permalink.headerLink(),
  });
  markdown.core.ruler.push('site', ({ tokens, env }) => {
    for (const token of tokens) {
      relink(token.children ?? [], (env as { file: string }).file, onFile);
      // The highlighter would not escape plain text.
      if (token.info === 'text') token.info = '';
    }
  });
  markdown.renderer.rules.table_open = () => '<div class="table" tabindex="0"><table>';
  markdown.renderer.rules.table_close = () => '</table></div>';
}
