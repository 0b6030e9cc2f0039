/** Which draft the editor starts on, for the file that `pathwright edit` serves. */
import { parseLevel } from 'pathwright/formats';
import type { LoadedLevel } from '../editor.js';
import { newDraftId, type Draft, type Drafts, type FileLink } from './drafts.js';
import { loadDraft, loadImported } from './loading.js';
import type { Reading, ServedFile } from './served-file.js';

export function linkTo({ id, name, version, isWritable }: Reading): FileLink | undefined {
  return id === undefined ? undefined : { id, name, version, isWritable, isEdited: false };
}

/** The file as it stands; undefined if its walls must be asked for first. */
export function loadReading(reading: Reading): LoadedLevel | undefined {
  const { level, name, map } = reading;
  return level === undefined
    ? undefined
    : { ...loadImported(parseLevel(level, { file: name }), map), file: linkTo(reading) };
}

/** The newest unsaved edits of the file, or else the file itself in the draft that it had before. */
export async function loadServed(
  drafts: Drafts,
  served: ServedFile,
  reading: Reading,
): Promise<LoadedLevel | undefined> {
  const fresh = loadReading(reading);
  if (reading.id === undefined) return fresh;
  await takeInKept(drafts, served, reading);
  const isPending = ({ id, time, file }: Draft): boolean =>
    file?.isEdited === true &&
    !reading.drafts.some((kept) => kept.id === id && !('text' in kept) && kept.time >= time);
  const own = (await drafts.list()).filter(({ file }) => file?.id === reading.id);
  const current = own.filter(({ file }) => !file?.isSetAside);
  const earlier = current.find(isPending) ?? current.at(0);
  for (const draft of own) if (draft !== earlier && !isPending(draft)) await drafts.delete(draft);
  if (earlier === undefined) return fresh;
  // The tab of the last run may still be open, and a copy for each run would fill Recent.
  await drafts.own(earlier.id, true);
  const resumed = await loadDraft(drafts, earlier.id);
  if (resumed === undefined) return fresh;
  if (isPending(earlier)) return { ...resumed, map: resumed.map ?? reading.map };
  if (fresh) return { ...fresh, draftId: earlier.id, settings: resumed.settings };
  // The walls that were chosen last time still hold.
  return resumed.file?.version === reading.version && !resumed.file.isEdited ? resumed : undefined;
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
