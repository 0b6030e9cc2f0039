import { signal } from '@preact/signals';
import type { MapFiles } from '../../shared/map-files.js';
import type { LevelData } from '../level/level-data.js';
import { writeSettings, type Settings } from '../search/settings.js';
import type { Draft, Drafts } from './drafts.js';

export interface Snapshot extends Pick<Draft, 'isUnsaved' | 'isReplaceable' | 'file'> {
  readonly map?: MapFiles;
  readonly levelData: LevelData;
  readonly settings: Settings;
}

/** Writes the open level to a draft after each stroke. */
export class Autosave {
  readonly isWriting = signal(false);
  /** The newest snapshot that waits for each draft. */
  private readonly queue = new Map<string, Snapshot>();
  private writing = Promise.resolve();

  constructor(
    readonly drafts: Drafts,
    /** It may keep the level's cells, which are a copy. */
    private readonly stringify: (levelData: LevelData) => Promise<string>,
  ) {}

  /** Turns to another draft, or to a level that is in none yet. */
  switchTo(draftId: string | undefined): void {
    this.drafts.openId.value = draftId;
    if (!this.isWriting.peek()) this.drafts.releaseClosed();
  }

  /** Resolves once the drafts hold every stroke so far. */
  flushed(): Promise<void> {
    return this.writing;
  }

  /** Resolves once it is stored, or has failed to be. */
  write(snapshot: Snapshot): Promise<void> {
    const id = this.drafts.writableId();
    // The cells are copied, because the next stroke may be under way by the time this is written.
    this.queue.set(id, {
      ...snapshot,
      levelData: { ...snapshot.levelData, cells: snapshot.levelData.cells.slice() },
    });
    if (!this.isWriting.peek()) this.writing = this.drain();
    return this.writing;
  }

  private async drain(): Promise<void> {
    this.isWriting.value = true;
    for (const [id, { levelData, settings, map, ...flags }] of this.queue) {
      this.queue.delete(id);
      try {
        const text = await this.stringify(levelData);
        await this.drafts.put({
          id,
          name: levelData.parts.name,
          text,
          settings: writeSettings(settings),
          time: Date.now(),
          moved: levelData.shape.moved,
          ...flags,
        });
        if (map) await this.drafts.putMap(id, map);
      } catch (error) {
        this.drafts.failure.value = (error as Error).message;
      }
    }
    this.drafts.releaseClosed();
    this.isWriting.value = false;
  }
}
