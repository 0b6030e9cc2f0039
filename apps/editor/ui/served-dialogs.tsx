/** What the editor asks about the file that `pathwright edit` was started on. */
import { stringifyLevel } from 'pathwright/formats';
import type { Editor } from '../editor.js';
import type { FileLink } from '../files/drafts.js';
import {
  draftsOf,
  isLinkTo,
  loadReading,
  loadServed,
  needsLevel,
  standingWalls,
} from '../files/served-drafts.js';
import { NotSaved, type Reading, type ServedFile } from '../files/served-file.js';
import { levelOf } from '../level/level-data.js';
import { Choice, showDialog } from './modal.js';
import { askLevel } from './opening.js';
import { askWalls } from './walls-dialog.js';

const KEPT = 'Your edits stay under Recent.';

/** Undefined unless the level on show is the one that was read. */
function shownLink(editor: Editor, reading: Reading): FileLink | undefined {
  const file = editor.file.peek();
  return isLinkTo(file, reading) && !file.isSetAside ? file : undefined;
}

/** After a question that was dismissed, as what is on show could be taken for the file. */
function sayUnopened(editor: Editor, { id, name }: Reading): void {
  if (editor.file.peek()?.id !== id) editor.showError(`This is not ${name}. Reload the page to open that.`);
}

/** Opens the file as it stands, and asks for its walls if need be. Edits of it that are on show become a level of their own. */
async function openAfresh(editor: Editor, reading: Reading): Promise<void> {
  const file = shownLink(editor, reading);
  let loaded = await loadReading(reading, standingWalls(file, reading));
  while (!loaded) {
    const walls = reading.map && (await askWalls(reading.map));
    if (!walls) return sayUnopened(editor, reading);
    loaded = await loadReading(reading, walls);
  }
  if (file?.isEdited) editor.setAside(file);
  const draftId = file?.isEdited === false ? editor.autosave.drafts.openId.peek() : undefined;
  editor.open({ ...loaded, draftId });
  await editor.writeDraft();
}

/** Asks which of the file's levels to show, and opens it with any unsaved edits. False if the user gives up. */
export async function chooseLevel(editor: Editor, served: ServedFile): Promise<boolean> {
  const { drafts } = editor.autosave;
  await editor.autosave.flushed();
  const project = await served.read();
  const { pending } = await draftsOf(drafts, served, project);
  const edited = pending.flatMap(({ file }) => (file?.isSetAside ? [] : (file?.levelName ?? [])));
  const levelName = await askLevel(project.levels, project.name, edited);
  if (levelName === undefined) return false;
  const reading = await served.read(levelName);
  const loaded = await loadServed(drafts, served, reading);
  if (loaded) {
    editor.open(loaded);
    void editor.writeDraft();
  }
  await greet(editor, served, reading, loaded !== undefined);
  return true;
}

/**
 * Offers the unsaved edits that are on show, or asks what it must before it can show the file.
 * @param isLoaded Whether `loadServed` had something to show.
 */
export async function greet(
  editor: Editor,
  served: ServedFile,
  reading: Reading,
  isLoaded: boolean,
): Promise<void> {
  if (needsLevel(reading)) {
    if (!(await chooseLevel(editor, served))) sayUnopened(editor, reading);
    return;
  }
  if (!isLoaded) return openAfresh(editor, reading);
  const file = shownLink(editor, reading);
  if (!file?.isEdited) return;
  const hasChanged = file.version !== reading.version;
  const isDeclined = await showDialog<boolean>('You have unsaved edits', (close) => (
    <div class="stack">
      <p>
        Your last edits of {reading.levels.length > 1 ? reading.levelName : reading.name} are not in the file.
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
