import { exportLevel, renderSvg, stringifyLevel, type ExportFormat } from 'pathwright/formats';
import { levelFragment } from '../../shared/level-link.js';
import type { Editor } from '../editor.js';
import { linkFragment } from '../files/loading.js';
import { typescriptFor } from '../files/typescript.js';
import { levelOf } from '../level/level-data.js';
import { Copyable } from './copyable.js';
import { Choice, showDialog } from './modal.js';
import { saveToFile } from './served-dialogs.js';

function download(editor: Editor, extension: string, text: string): void {
  const stem = editor.title
    .toLowerCase()
    .replace(/[^\p{L}\p{N}_]+/gu, '-')
    .replace(/^-|-$/g, '')
    .slice(0, 80);
  const href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: `${stem || 'level'}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function saveAsDownload(editor: Editor): void {
  download(editor, 'level.json', stringifyLevel(levelOf(editor.history.finished())));
  editor.markDownloaded();
}

export async function save(editor: Editor): Promise<void> {
  const file = editor.file.peek();
  if (file?.isWritable) await saveToFile(editor, file, () => saveAsDownload(editor));
  else saveAsDownload(editor);
}

const EXPORTS: readonly { format: ExportFormat; title: string; extension: string }[] = [
  { format: 'tiled', title: 'Tiled map', extension: 'tmj' },
  { format: 'csv', title: 'CSV', extension: 'csv' },
  { format: 'text', title: 'Text', extension: 'txt' },
];

export function showExport(editor: Editor): Promise<void> {
  const level = levelOf(editor.history.finished());
  const files = EXPORTS.map(({ format, ...file }) => {
    const { text, dropped: lost } = exportLevel(level, format);
    const dropped = [
      // Such a file is read under its own name.
      ...(format !== 'tiled' && level.name ? ['the name'] : []),
      ...(editor.map.peek() ? ['the tiles and layers of the map that it came from'] : []),
      ...lost,
    ];
    return {
      ...file,
      text: () => text,
      detail: dropped.length > 0 ? `Leaves out ${dropped.join('; ')}.` : 'Keeps everything.',
    };
  });
  const picture = {
    title: 'Picture',
    extension: 'svg',
    text: () => renderSvg(level),
    detail: 'The level with a legend. It cannot be opened again.',
  };
  return showDialog('Export', (close) => (
    <div class="stack">
      {[...files, picture].map(({ title, extension, text, detail }) => (
        <Choice
          key={title}
          title={`${title} (.${extension})`}
          detail={detail}
          onClick={() => editor.attempt(() => download(editor, extension, text())).then(close)}
        />
      ))}
    </div>
  ));
}

/** Chat and mail programs cut links short somewhere past this length. */
const SAFE_LINK_LENGTH = 8000;
/** Chromium opens no address that is longer. */
const LONGEST_LINK = 2 ** 21;

function addressOf(page: string): string {
  const { href } = new URL(page, location.href);
  if (href.length > LONGEST_LINK)
    throw new RangeError('This level is too large for a link. Save it as a file.');
  return href;
}

export function showLink(editor: Editor): Promise<void> {
  const link = addressOf(location.pathname + linkFragment(editor.history.finished(), editor.settings.peek()));
  const warning =
    link.length > SAFE_LINK_LENGTH ? ' It is long, and some programs may cut it short: a file is safer.' : '';
  const note = `The link holds the level and the search settings. Nothing is uploaded.${warning}`;
  return showDialog('Share as a link', () => <Copyable label="Link" note={note} text={link} rows={4} />);
}

export function showTypeScript(editor: Editor): Promise<void> {
  const text = typescriptFor(editor.history.finished(), editor.settings.peek());
  const note = 'A whole program that makes this search. Install pathwright, and run it with npx tsx.';
  return showDialog('Copy as TypeScript', () => (
    <Copyable label="Program" note={note} text={text} rows={16} />
  ));
}

export function playInGame(editor: Editor): void {
  window.open(
    addressOf(`games/tower-defence/${levelFragment(levelOf(editor.history.finished()))}`),
    '_blank',
    'noopener',
  );
}
