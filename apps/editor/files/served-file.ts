import type { ImportOptions } from 'pathwright/formats';
import type { MapFiles } from '../../shared/map-files.js';
import type { Draft, DraftStorage } from './drafts.js';

/** A draft whose edits, up to that time, need not be offered again. */
export type Settled = Pick<Draft, 'id' | 'time'>;

/** The file as it stands, and the drafts of it that the command has kept. */
export interface Reading {
  readonly name: string;
  /** The same in every run for one file. Undefined for what was piped in. */
  readonly id?: string;
  readonly version: string;
  /** Whether Save writes back to it. */
  readonly isWritable: boolean;
  /** The names of the file's levels or floors, if it has such. */
  readonly levels: readonly string[];
  /** Which of them this is. While the user has yet to say, there is no `level` and no `map`. */
  readonly levelName?: string;
  /** In Pathwright's own format. The page needs it only where there is no `map`. */
  readonly level?: string;
  readonly map?: MapFiles;
  readonly drafts: readonly (Draft | Settled)[];
}

/** Why a Save wrote nothing. */
export class NotSaved extends Error {
  constructor(
    message: string,
    readonly hasFileChanged = false,
  ) {
    super(message);
  }
}

const KEY = 'pathwright-edit-key';
const EARLIER_RUN =
  'This page is from an earlier run of pathwright edit. Open the address that it printed last.';

/** The file that `pathwright edit` was started on. The command answers only to the key in the address that it gave. */
export class ServedFile {
  /** The id of the file, once it has been read. */
  id: string | undefined = undefined;
  levels: readonly string[] = [];
  /** The newest state that waits to be sent, for each draft. */
  private readonly waiting = new Map<string, Draft | Settled>();
  /** The drafts that the command may hold as unsaved. */
  private readonly kept = new Set<string>();
  private sending = Promise.resolve();

  private constructor(
    private readonly key: string,
    /** False after a reload. */
    readonly isNewVisit: boolean,
  ) {}

  /** The key outlives the address, in this tab alone. */
  static ofPage(): ServedFile | undefined {
    const given = new URLSearchParams(location.search).get('key');
    let key = given;
    try {
      if (given) sessionStorage.setItem(KEY, given);
      key ??= sessionStorage.getItem(KEY);
    } catch {
      // A browser that keeps nothing for this site leaves the key in the address.
    }
    return key ? new ServedFile(key, given !== null) : undefined;
  }

  async read(levelName?: string): Promise<Reading> {
    const query = levelName === undefined ? '' : `?${new URLSearchParams({ level: levelName })}`;
    const form = await (await this.request(`opened${query}`)).formData();
    type Options = Omit<ImportOptions, 'costs'> & { costs?: Record<string, number | null> };
    const { map, ...reading } = JSON.parse(form.get('reading') as string) as Omit<Reading, 'map'> & {
      map?: Pick<MapFiles, 'file' | 'changes'> & { paths: string[]; options: Options };
    };
    this.id = reading.id;
    this.levels = reading.levels;
    for (const draft of reading.drafts) if ('text' in draft) this.kept.add(draft.id);
    if (!map) return reading;
    const files = new Map((form.getAll('file') as Blob[]).map((file, index) => [map.paths[index], file]));
    // JSON writes a cost of Infinity as null.
    const costs =
      map.options.costs &&
      Object.fromEntries(Object.entries(map.options.costs).map(([key, cost]) => [key, cost ?? Infinity]));
    const { file, changes, options } = map;
    return { ...reading, map: { file, files, changes, options: { ...options, costs } } };
  }

  /** Writes the file if it is still at `version`, and gives its new version. Throws `NotSaved` otherwise. */
  async write(text: string, version: string): Promise<string> {
    return (await this.request('level.json', { method: 'PUT', body: text }, { 'If-Match': version })).text();
  }

  /**
   * A browser keeps drafts by port, and the next run may get another. So the command is given a copy of each draft
   * that has edits of its file, and is told when there are none left.
   */
  mirrored(storage: DraftStorage): DraftStorage {
    return {
      ...storage,
      set: (id, draft) => {
        if (draft.file?.isEdited && draft.file.id === this.id) this.send(draft);
        else if (this.kept.has(id)) this.settle(draft);
        return storage.set(id, draft);
      },
      del: (id) => {
        if (this.kept.has(id)) this.settle({ id, time: Date.now() });
        return storage.del(id);
      },
    };
  }

  settle({ id, time }: Settled): void {
    this.send({ id, time });
  }

  /** In order, and without holding up the browser's own autosave, which is all there is once the command has stopped. */
  private send(draft: Draft | Settled): void {
    this.kept.add(draft.id);
    this.waiting.set(draft.id, draft);
    this.sending = this.sending.then(async () => {
      const newest = this.waiting.get(draft.id);
      this.waiting.delete(draft.id);
      if (newest)
        await this.request(`drafts/${draft.id}`, { method: 'PUT', body: JSON.stringify(newest) }).catch(
          () => undefined,
        );
    });
  }

  private async request(path: string, init: RequestInit = {}, headers = {}): Promise<Response> {
    const response = await fetch(path, {
      ...init,
      cache: 'no-store',
      headers: { ...headers, Authorization: `Bearer ${this.key}` },
    }).catch(() => {
      throw new NotSaved('pathwright edit is no longer running.');
    });
    if (response.ok) return response;
    throw new NotSaved(
      response.status === 403 ? EARLIER_RUN : await response.text(),
      response.status === 412,
    );
  }
}
