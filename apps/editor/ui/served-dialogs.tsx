/** What the editor asks about the file that `pathwright edit` was started on. */
import { stringifyLevel } from 'pathwright/formats';
import { settleWalls } from '../../shared/import-level.js';
import type { Editor } from '../editor.js';
import type { FileLink } from '../files/drafts.js';
import { linkTo, loadReading } from '../files/served-drafts.js';
import { NotSaved, type Reading, type ServedFile } from '../files/served-file.js';
import { levelOf } from '../level/level-data.js';
import { Choice, showDialog } from './modal.js';
import { openImported } from './opening.js';
import { askWalls } from './walls-dialog.js';

const KEPT = 'Your edits stay under Recent.';

/** Undefined unless the level on show is the served file's. */
function shownLink(editor: Editor, { id }: Reading): FileLink | undefined {
  const file = editor.file.peek();
  return file?.id === id && !file?.isSetAside ? file : undefined;
}

/** Opens the file as it stands. Edits of it that are on show become a level of their own. */
async function openAfresh(editor: Editor, reading: Reading): Promise<void> {
  const loaded = loadReading(reading);
  const imported = !loaded && reading.map ? await settleWalls(reading.map, askWalls) : undefined;
  if (!loaded && !imported) return;
  const file = shownLink(editor, reading);
  if (file?.isEdited) editor.setAside(file);
  const draftId = file?.isEdited === false ? editor.autosave.drafts.openId.peek() : undefined;
  if (imported) await openImported(editor, imported, { file: linkTo(reading), draftId });
  else if (loaded) editor.open({ ...loaded, draftId });
  await editor.writeDraft();
}

/** As the editor starts: offers the unsaved edits that it shows, or asks for the walls of a map that it cannot show yet. */
export async function greet(editor: Editor, reading: Reading): Promise<void> {
  const file = shownLink(editor, reading);
  const hasChanged = file?.version !== reading.version;
  if (!file?.isEdited)
    return hasChanged && reading.level === undefined ? openAfresh(editor, reading) : undefined;
  const isDeclined = await showDialog<boolean>('You have unsaved edits', (close) => (
    <div class="stack">
      <p>
        Your last edits of {reading.name} are not in the file.
        {hasChanged && ' The file has changed since you made them.'}
      </p>
      <Choice title="Go on with my edits" detail="They are on show now." onClick={() => close(false)} />
      <Choice title="Open the file as it is" detail={KEPT} onClick={() => close(true)} />
    </div>
  ));
  if (isDeclined) await openAfresh(editor, reading);
}

/** One write waits for the last, as it needs the version that this gave. */
let writing: Promise<unknown> = Promise.resolve();

async function write(editor: Editor, served: ServedFile | undefined, { id, name }: FileLink): Promise<void> {
  const file = editor.file.peek();
  if (file?.id !== id) return;
  // If the file could not be read as the page loaded, this says why.
  if (served && served.id === undefined) await served.read();
  if (served?.id !== id)
    throw new NotSaved(`Only the page that “pathwright edit ${name}” opens can write to it.`);
  const levelData = editor.history.finished();
  const version = await served.write(stringifyLevel(levelOf(levelData)), file.version);
  await editor.markWritten(file, levelData, version);
  editor.notify(`Saved ${name}.`);
}

/** Writes the level back to its file. If that cannot be, it says why, and offers ways that lose nothing. */
export async function saveToFile(editor: Editor, file: FileLink, download: () => void): Promise<void> {
  const { served } = editor;
  const written = writing.then(() => write(editor, served, file));
  writing = written.catch(() => undefined);
  try {
    await written;
  } catch (error) {
    if (!(error instanceof NotSaved)) throw error;
    const next = await showDialog<() => unknown>(`${file.name} was not saved`, (close) => (
      <div class="stack">
        <p role="alert">{error.message}</p>
        <Choice
          title="Download my version"
          detail="The file stays as it is."
          onClick={() => close(download)}
        />
        {error.hasFileChanged && served && (
          <Choice
            title="Open the file as it is now"
            detail={KEPT}
            onClick={() => close(async () => openAfresh(editor, await served.read()))}
          />
        )}
      </div>
    ));
    await next?.();
  }
}
