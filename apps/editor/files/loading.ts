import { parseLevel, type Level } from 'pathwright/formats';
import { levelFragment, levelInFragment } from '../../shared/level-link.js';
import type { MapFiles } from '../../shared/map-files.js';
import type { LoadedLevel } from '../editor.js';
import { sampleLevelData } from '../level/sample.js';
import { levelOf, levelDataOf, type LevelData } from '../level/level-data.js';
import { DEFAULT_SETTINGS, readSettings, writeSettings, type Settings } from '../search/settings.js';
import type { Drafts } from './drafts.js';

export function loadSample(): LoadedLevel {
  return { levelData: sampleLevelData(), settings: DEFAULT_SETTINGS, isReplaceable: true };
}

/** A level that was read from a file. One with no name takes the file's. */
export function loadImported(level: Level, map?: MapFiles): LoadedLevel {
  const name = level.name || (level.source?.file ?? '').replace(/.*\/|(\.level)?\.\w+$/g, '');
  const { shape, cells, parts } = levelDataOf({ ...level, name });
  const { wrap = shape.options.wrap, diagonals = parts.diagonals, links = [] } = map?.changes ?? {};
  const levelData = {
    shape: { ...shape, options: { ...shape.options, wrap } },
    cells,
    parts: { ...parts, diagonals, links: [...parts.links, ...links] },
  };
  return { levelData, settings: DEFAULT_SETTINGS, isReplaceable: true, map };
}

/** A draft as it stands once this tab has tried to make it its own; undefined if it is gone. */
export async function loadDraft(drafts: Drafts, id: string): Promise<LoadedLevel | undefined> {
  await drafts.own(id);
  const draft = await drafts.get(id);
  if (draft === undefined) return undefined;
  const read = levelDataOf(parseLevel(draft.text, { file: `the autosave of “${draft.name}”` }));
  const { isUnsaved, isReplaceable, file, moved } = draft;
  const levelData = { ...read, shape: { ...read.shape, moved } };
  const map = await drafts.getMap(id);
  return {
    levelData,
    settings: readSettings(draft.settings),
    draftId: id,
    isUnsaved,
    isReplaceable,
    file,
    map,
  };
}

/** What a share link's fragment holds; undefined if it holds no level. */
export function loadLink(fragment: string): LoadedLevel | undefined {
  const level = levelInFragment(fragment);
  const written = Object.fromEntries(new URLSearchParams(fragment.slice(1)));
  return level && { levelData: levelDataOf(level), settings: readSettings(written), isUnsaved: true };
}

export function linkFragment(levelData: LevelData, settings: Settings): string {
  return levelFragment(levelOf(levelData), writeSettings(settings));
}
