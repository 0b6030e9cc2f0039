/** Which draft the editor starts on, for the file that `pathwright edit` serves. */
import { LevelError, parseLevel, type Walls } from 'pathwright/formats';
import { withWalls } from '../../shared/map-files.js';
import type { LoadedLevel } from '../editor.js';
import { newDraftId, type Draft, type Drafts, type FileLink } from './drafts.js';
import { loadDraft, loadImported } from './loading.js';
import type { Reading, ServedFile } from './served-file.js';
import { tryMap } from './wall-survey.js';

export function isLinkTo(file: FileLink | undefined, { id, levelName }: Reading): file is FileLink {
  return file !== undefined && file.id === id && file.levelName === levelName;
}

/** Whether the user has yet to say which of the file's levels they want. */
export function needsLevel({ levels, levelName }: Reading): boolean {
  return levels.length > 1 && levelName === undefined;
}

/**
 * The file as it stands; undefined if its walls must be asked for first.
 * @param walls Those that the user has chosen in the editor, if any.
 */
export async function loadReading(reading: Reading, walls?: Walls): Promise<LoadedLevel | undefined> {
  const { id, name, levelName, version, isWritable } = reading;
  const file =
    id === undefined ? undefined : { id, name, levelName, walls, version, isWritable, isEdited: false };
  const map = reading.map && withWalls(reading.map, walls ?? reading.map.options.walls);
  const level = map ? await tryMap(map) : parseLevel(reading.level ?? '', { file: name });
  return level instanceof LevelError ? undefined : { ...loadImported(level, map), file };
}

/** The walls that were chosen before, unless the command's flags now name others. */
export function standingWalls(file: FileLink | undefined, { map }: Reading): Walls | undefined {
  return map?.options.walls === undefined ? file?.walls : undefined;
}

/** The drafts of any of the file's levels, the newest first, and those among them whose edits are to be offered. */
export async function draftsOf(
  drafts: Drafts,
  served: ServedFile,
  reading: Reading,
): Promise<{ all: Draft[]; pending: Draft[] }> {
  if (reading.id === undefined) return { all: [], pending: [] };
  await takeInKept(drafts, served, reading);
  const all = (await drafts.list()).filter(({ file }) => file?.id === reading.id);
  const pending = all.filter(
    ({ id, time, file }) =>
      file?.isEdited &&
      !reading.drafts.some((kept) => kept.id === id && !('text' in kept) && kept.time >= time),
  );
  return { all, pending };
}

/** The newest unsaved edits of the level, or else the level itself in the draft that it had before. */
export async function loadServed(
  drafts: Drafts,
  served: ServedFile,
  reading: Reading,
): Promise<LoadedLevel | undefined> {
  if (needsLevel(reading)) return undefined;
  const { all, pending } = await draftsOf(drafts, served, reading);
  const own = all.filter(({ file }) => isLinkTo(file, reading));
  const current = own.filter(({ file }) => !file?.isSetAside);
  const earlier = current.find((draft) => pending.includes(draft)) ?? current.at(0);
  for (const draft of own) if (draft !== earlier && !pending.includes(draft)) await drafts.delete(draft);
  if (earlier === undefined) return loadReading(reading);
  // The tab of the last run may still be open, and a copy for each run would fill Recent.
  await drafts.own(earlier.id, true);
  const resumed = await loadDraft(drafts, earlier.id);
  const walls = standingWalls(earlier.file, reading);
  if (resumed && pending.includes(earlier))
    return {
      ...resumed,
      map: resumed.map ?? (reading.map && withWalls(reading.map, walls ?? reading.map.options.walls)),
    };
  const fresh = await loadReading(reading, walls);
  return fresh && resumed ? { ...fresh, draftId: earlier.id, settings: resumed.settings } : fresh;
}

/** After a reload: the file as it is now, if it has changed and the draft has no edits to lose. */
export async function loadIfChanged(
  { file, draftId, settings }: LoadedLevel,
  served: ServedFile,
): Promise<LoadedLevel | undefined> {
  if (file === undefined || file.id !== served.id || file.isEdited || file.isSetAside) return undefined;
  const reading = await served.read(file.levelName);
  if (reading.version === file.version || needsLevel(reading)) return undefined;
  const fresh = await loadReading(reading, standingWalls(file, reading));
  return fresh && { ...fresh, draftId, settings };
}

/** Stores the edits that the command has kept and this browser lacks, such as those made on another port. */
async function takeInKept(drafts: Drafts, served: ServedFile, reading: Reading): Promise<void> {
  for (const kept of reading.drafts.filter((draft) => 'text' in draft)) {
    const local = await drafts.get(kept.id).catch(() => undefined);
    if (local && local.time >= kept.time) continue;
    // Each id is written from one port alone, as a tab there may yet take the draft another way.
    await drafts.put({ ...kept, id: local ? kept.id : newDraftId() });
    if (!local) served.settle(kept);
  }
}
