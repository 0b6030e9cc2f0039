import { createStore, del, get, set, values } from 'idb-keyval';
import type { MapFiles } from '../../shared/map-files.js';
import type { Draft, DraftStorage, LockTerms, Unlock } from './drafts.js';

/** Tabs of different releases share these names, and those of the locks. */
const DATABASE = 'pathwright-editor';
const STORE = 'drafts';
/** A database of its own: a new store in the first would need an upgrade, which locks earlier releases out. */
const MAP_DATABASE = 'pathwright-editor-maps';

function lock(id: string, { steal, onStolen }: LockTerms = {}): Promise<Unlock | undefined> {
  return new Promise((resolve) => {
    const hold = (granted: Lock | null): Promise<void> | void =>
      granted ? new Promise<void>((unlock) => resolve(unlock)) : resolve(undefined);
    navigator.locks
      .request(`pathwright-draft-${id}`, steal ? { steal } : { ifAvailable: true }, hold)
      .catch((error: Error) => (error.name === 'AbortError' ? onStolen?.() : resolve(undefined)));
  });
}

export function browserStorage(): DraftStorage {
  const store = createStore(DATABASE, STORE);
  const maps = createStore(MAP_DATABASE, 'maps');
  const deletions = new BroadcastChannel('pathwright-deleted-drafts');
  return {
    values: () => values<Draft>(store),
    get: (id) => get<Draft>(id, store),
    set: (id, draft) => set(id, draft, store),
    getMap: (id) => get<MapFiles>(id, maps),
    setMap: (id, map) => set(id, map, maps),
    del: async (id) => {
      await del(id, maps);
      await del(id, store);
      deletions.postMessage(id);
    },
    onDeleted: (listener) => deletions.addEventListener('message', ({ data }) => listener(data)),
    lock: isSecureContext ? lock : undefined,
  };
}
