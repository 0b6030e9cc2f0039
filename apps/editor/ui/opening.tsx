import { FolderOpen } from 'lucide-preact';
import type { Level } from 'pathwright/formats';
import { isImage } from '../../shared/chosen-files.js';
import { importLevel, type Imported, type ImportPrompts } from '../../shared/import-level.js';
import { readMap, withImages, withWalls, type MapFiles } from '../../shared/map-files.js';
import { nearestImage } from '../../shared/referenced-files.js';
import type { Editor, LoadedLevel } from '../editor.js';
import { loadImported } from '../files/loading.js';
import { rebased } from '../level/rebase.js';
import { Button } from './controls.js';
import { Choice, showDialog } from './modal.js';
import { askWalls } from './walls-dialog.js';

/** Empty if the user cancels. */
export function chooseFiles(what: 'files' | 'folder' = 'files'): Promise<File[]> {
  return new Promise((resolve) => {
    const input = Object.assign(document.createElement('input'), {
      type: 'file',
      multiple: true,
      webkitdirectory: what === 'folder',
    });
    input.onchange = input.oncancel = () => resolve([...(input.files ?? [])]);
    input.click();
  });
}

/** Each item is shown by its last part, with its folder or its world under that. */
function choose(
  title: string,
  question: string,
  paths: readonly string[],
  edited: readonly string[] = [],
): Promise<string | undefined> {
  return showDialog<string>(title, (close) => (
    <div class="stack">
      <p>{question}</p>
      {paths.map((path, index) => (
        <Choice
          key={index}
          title={path.replace(/.*\//, '')}
          detail={[path.replace(/\/?[^/]*$/, ''), edited.includes(path) && 'Has unsaved edits']
            .filter(Boolean)
            .join(' · ')}
          onClick={() => close(path)}
        />
      ))}
    </div>
  ));
}

export function askLevel(
  levels: readonly string[],
  file: string,
  edited?: readonly string[],
): Promise<string | undefined> {
  return choose('Which level?', `${file} holds ${levels.length}.`, levels, edited);
}

/** Set while an import waits for a file, so that a drop answers it and starts no other. */
let supply: ((files: readonly File[]) => void) | undefined;

const prompts: ImportPrompts = {
  forMap: (paths) =>
    choose('Which map?', `There are ${paths.length}, and the editor shows one at a time.`, paths),
  forLevel: askLevel,
  forWalls: askWalls,
  forFile: (missing, neededBy, problem) =>
    showDialog<readonly File[]>('One more file is needed', (close) => {
      supply = close;
      return (
        <div class="stack">
          <p>
            {neededBy} refers to <code>{missing}</code>. Choose it, or drop it here.
          </p>
          {problem && (
            <p class="problem" role="alert">
              {problem}
            </p>
          )}
          <footer>
            <Button
              icon={FolderOpen}
              label="Choose file"
              look="primary"
              onClick={() => chooseFiles().then((files) => files.length > 0 && close(files))}
            />
          </footer>
        </div>
      );
    }).finally(() => (supply = undefined)),
};

export async function openFiles(editor: Editor, files: readonly File[]): Promise<void> {
  if (files.length === 0) return;
  if (supply) return supply(files);
  const map = editor.map.peek();
  if (map && files.every(isImage)) return addImages(editor, map, files);
  const imported = await importLevel(files, prompts);
  if (imported) await openImported(editor, imported);
}

/** Says what the reader assumed or left out, after any notice that is on show. */
function showNotes(editor: Editor, { source }: Level, { file }: MapFiles): void {
  const notes = (source?.notes ?? []).map((note) => `• ${note}`);
  const heading = `Notes on ${file.replace(/.*[\\/]/, '')}:`;
  if (notes.length > 0) editor.notify([editor.notice.peek()?.text ?? [], heading, notes].flat().join('\n'));
}

/** @param more Whatever else is known of the level. */
async function openImported(
  editor: Editor,
  { level, map }: Imported,
  more: Partial<LoadedLevel> = {},
): Promise<void> {
  // A level in our own format has no art, and no walls to choose.
  editor.open({ ...loadImported(level, level.source?.format === 'pathwright' ? undefined : map), ...more });
  showNotes(editor, level, map);
  await editor.writeDraft();
  await editor.autosave.drafts.prune();
}

export async function addImages(editor: Editor, map: MapFiles, images: readonly File[]): Promise<void> {
  if (images.length === 0) return;
  const added = await withImages(map, (path) => nearestImage(path, images));
  if (editor.map.peek() !== map) return;
  if ([...added.files].every(([path, file]) => map.files.get(path) === file))
    throw new Error(
      `The map uses no image named ${images
        .map(({ name }) => name)
        .slice(0, 3)
        .join(' or ')}.`,
    );
  editor.openedMap.value = { ...(editor.openedMap.peek() ?? map), files: added.files };
  await editor.writeDraft();
}

/**
 * Gives the open level other walls. That is a stroke like any other, which keeps the user's edits. Where they no longer
 * fit, as after a resize, they stay in a draft of their own.
 */
export async function chooseWalls(editor: Editor, map: MapFiles): Promise<void> {
  const walls = await askWalls(map);
  if (walls === undefined) return;
  const chosen = withWalls(map, walls);
  const [old, level] = await Promise.all([readMap(map), readMap(chosen)]);
  const [before, after] = [old, level].map((read) => loadImported(read, map).levelData);
  const { history, isReplaceable } = editor;
  const carried = isReplaceable ? undefined : rebased(history.finished(), before, after);
  if (carried) return history.edit(() => ({ ...carried, parts: { ...carried.parts, walls } }));
  const file = editor.file.peek();
  if (file?.isEdited && !file.isSetAside) editor.setAside(file);
  await openImported(
    editor,
    { level, map: chosen },
    {
      settings: editor.settings.peek(),
      file: file && { ...file, walls, isEdited: false, isSetAside: false },
      draftId: isReplaceable ? editor.autosave.drafts.openId.peek() : undefined,
    },
  );
}
