import { signal } from '@preact/signals';
import type { Point } from 'pathwright';
import type { Walls } from 'pathwright/formats';
import type { MapFiles } from '../../shared/map-files.js';
import type { WrittenSettings } from '../search/settings.js';

/** Ties a draft to a file that `pathwright edit` was started on. */
export interface FileLink {
  /** The same in every run. */
  readonly id: string;
  readonly name: string;
  /** Which of the file's levels or floors, if it has such. */
  readonly levelName?: string;
  /** The walls that were chosen in the editor. They hold in later runs too. */
  readonly walls?: Walls;
  /** The state of the file that the draft began from, or last wrote. */
  readonly version: string;
  /** Whether Save writes back to it. */
  readonly isWritable: boolean;
  /** Whether the draft has strokes that the file lacks. */
  readonly isEdited: boolean;
  /** Set once the user has preferred the file to these strokes. They are kept, but no longer offered. */
  readonly isSetAside?: boolean;
}

/** A level kept in the browser. Later releases must go on reading these fields. */
export interface Draft {
  readonly id: string;
  readonly name: string;
  /** The level, in Pathwright's own versioned format. */
  readonly text: string;
  readonly settings: WrittenSettings;
  /** When it was last written, in milliseconds since 1970. */
  readonly time: number;
  /** Whether it still needs a Save. False proves nothing, as a page never learns how a download ended. */
  readonly isUnsaved: boolean;
  /** Whether it is known to be elsewhere: it is the sample, or was read from a file, and is unchanged since. */
  readonly isReplaceable?: boolean;
  readonly file?: FileLink;
  /** As in a `GridShape`. */
  readonly moved?: Point;
}

export type Unlock = () => void;

/** What all the tabs of one browser share. */
export interface DraftStorage {
  values(): Promise<Draft[]>;
  get(id: string): Promise<Draft | undefined>;
  set(id: string, draft: Draft): Promise<void>;
  /** The files that a draft was imported from. They lie apart from it, as it is written after every stroke. */
  getMap(id: string): Promise<MapFiles | undefined>;
  setMap(id: string, map: MapFiles): Promise<void>;
  /** Its files go with it. The other tabs hear of it through `onDeleted`. */
  del(id: string): Promise<void>;
  onDeleted(listener: (id: string) => void): void;
  /** Reserves a draft for this tab; undefined if another has it. A page served over plain HTTP has no locks. */
  readonly lock?: (id: string, options?: LockTerms) => Promise<Unlock | undefined>;
}

export interface LockTerms {
  /** Takes the lock even from another tab. */
  readonly steal?: boolean;
  /** Called if another tab does so to this one. */
  readonly onStolen?: () => void;
}

export function newDraftId(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join('-');
}

/** `'open'`: a tab shows it. `'changed'`: it has been written since it was listed. */
export type Deletion = 'deleted' | 'open' | 'changed' | 'failed';

/** Replaceable drafts are deleted past this many. No other ever is, unless the user asks. */
const MOST_REPLACEABLE = 12;

/** Every draft. One that the browser refuses to store stays in memory, so it lasts as long as the tab. */
export class Drafts {
  /** The draft that this tab shows. It may be another tab's. */
  readonly openId = signal<string | undefined>(undefined);
  /** Why the last write failed, for as long as any draft is in memory alone. */
  readonly failure = signal<string | undefined>(undefined);
  /** The last imported files that the browser had no room for. */
  readonly refusedMap = signal<MapFiles | undefined>(undefined);
  /** The draft that each set of files was last stored with. */
  private keptMaps = new WeakMap<MapFiles, string>();
  private readonly unstored = new Map<string, Draft>();
  /** The drafts that this tab may write to, with their locks. */
  private readonly owned = new Map<string, Promise<Unlock | undefined> | undefined>();

  constructor(private readonly storage: DraftStorage) {}

  get hasUnstoredWork(): boolean {
    return [...this.unstored.values()].some(({ isReplaceable }) => !isReplaceable);
  }

  /** Whether the draft on show is another tab's to write to. */
  get isBorrowed(): boolean {
    const id = this.openId.peek();
    return id !== undefined && !this.owned.has(id);
  }

  /**
   * Takes the right to write to a draft, if no other tab has it. With no locks, a tab owns only what it makes.
   * @param steal Takes it even so. That tab then goes on in a copy, if it goes on.
   */
  async own(id: string, steal = false): Promise<void> {
    const unlock = this.owned.has(id) ? undefined : await this.lock(id, steal);
    if (unlock) this.owned.set(id, Promise.resolve(unlock));
  }

  /** The draft that the level on show is written to: a new one, unless this tab owns the open one. */
  writableId(): string {
    const openId = this.openId.peek();
    if (openId !== undefined && this.owned.has(openId)) return openId;
    const id = newDraftId();
    this.owned.set(id, this.lock(id));
    return (this.openId.value = id);
  }

  /** Lets other tabs have the drafts that this one has left. No write may be under way. */
  releaseClosed(): void {
    for (const [id, lock] of this.owned) {
      if (lock === undefined || id === this.openId.peek() || this.unstored.has(id)) continue;
      this.owned.delete(id);
      void lock.then((unlock) => unlock?.());
    }
  }

  /** Calls back if another tab deletes the draft on show, which it can while this one holds no lock on it. */
  onOpenDeleted(listener: () => void): void {
    this.storage.onDeleted((id) => {
      if (id !== this.openId.peek()) return;
      this.keptMaps = new WeakMap();
      listener();
    });
  }

  async get(id: string): Promise<Draft | undefined> {
    return this.unstored.get(id) ?? this.storage.get(id);
  }

  async getMap(id: string): Promise<MapFiles | undefined> {
    const map = await this.storage.getMap(id).catch(() => undefined);
    if (map) this.keptMaps.set(map, id);
    return map;
  }

  /** Stores a draft's files once, and only after the draft itself, which matters more. */
  async putMap(id: string, map: MapFiles): Promise<void> {
    if (this.keptMaps.get(map) === id || this.unstored.has(id)) return;
    this.keptMaps.set(map, id);
    await this.storage.setMap(id, map).catch(() => (this.refusedMap.value = map));
  }

  /** The newest first. */
  async list(): Promise<Draft[]> {
    const stored = await this.attempt(() => this.storage.values());
    const all = [...(stored ?? []).filter(({ id }) => !this.unstored.has(id)), ...this.unstored.values()];
    return all.sort((a, b) => b.time - a.time);
  }

  /** Stores a draft, and any that failed before. */
  async put(draft: Draft): Promise<void> {
    this.unstored.set(draft.id, draft);
    // No other tab may see a new draft before it is locked.
    await this.owned.get(draft.id);
    for (const each of [...this.unstored.values()].reverse()) {
      await this.attempt(async () => {
        await this.storage.set(each.id, each);
        if (this.unstored.get(each.id) === each) this.unstored.delete(each.id);
      });
    }
    if (this.unstored.size === 0) this.failure.value = undefined;
  }

  /** Deletes a draft only if it is still as it was listed, and no tab is working on it. */
  async delete({ id, time, text }: Draft): Promise<Deletion> {
    if (id === this.openId.peek()) return 'open';
    const lock = this.owned.has(id) ? undefined : this.storage.lock;
    const unlock = await lock?.(id);
    if (lock && !unlock) return 'open';
    try {
      const current = await this.get(id);
      if (current && (current.time !== time || current.text !== text)) return 'changed';
      await this.storage.del(id);
      this.unstored.delete(id);
      return 'deleted';
    } catch {
      return 'failed';
    } finally {
      unlock?.();
    }
  }

  /** Of the replaceable drafts, keeps the newest few, and only one of a file that was opened several times. */
  async prune(): Promise<void> {
    const kept = new Set<string>();
    for (const draft of (await this.list()).filter(({ isReplaceable }) => isReplaceable)) {
      if (kept.has(draft.text) || kept.size === MOST_REPLACEABLE) await this.delete(draft);
      else kept.add(draft.text);
    }
  }

  private lock(id: string, steal = false): Promise<Unlock | undefined> | undefined {
    return this.storage.lock?.(id, { steal, onStolen: () => this.owned.delete(id) });
  }

  private async attempt<Value>(work: () => Promise<Value>): Promise<Value | undefined> {
    try {
      return await work();
    } catch (error) {
      this.failure.value = (error as Error | null)?.message || 'the browser refused to store it';
      return undefined;
    }
  }
}
