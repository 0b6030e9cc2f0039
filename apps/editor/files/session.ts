import { effect } from '@preact/signals';
import { transfer, wrap, type Remote } from 'comlink';
import { Editor, type LoadedLevel } from '../editor.js';
import type { Services } from '../worker.js';
import { Autosave } from './autosave.js';
import { browserStorage } from './browser-storage.js';
import { Drafts } from './drafts.js';
import { loadDraft, loadLink, loadSample } from './loading.js';
import { loadIfChanged, loadServed } from './served-drafts.js';
import { ServedFile, type Reading } from './served-file.js';

function startWorker(): Remote<Services> {
  return wrap<Services>(new Worker(new URL('../worker.ts', import.meta.url), { type: 'module' }));
}

/** The draft that this tab showed before it was reloaded, or else the newest. */
async function resume(drafts: Drafts): Promise<LoadedLevel | undefined> {
  const all = await drafts.list();
  const draft = all.find(({ id }) => id === history.state) ?? all.at(0);
  return draft && loadDraft(drafts, draft.id);
}

/**
 * Starts the editor on the level in the address, or else on the last one, and ties it to the browser.
 * `reading` is set if the address is one that `pathwright edit FILE` gave, and `isLoaded` if its level is on show.
 */
export async function startEditor(): Promise<{ editor: Editor; reading?: Reading; isLoaded: boolean }> {
  // Autosaves have a worker to themselves, so that they never wait for a search.
  const [searching, saving] = [startWorker(), startWorker()];
  const served = ServedFile.ofPage();
  const drafts = new Drafts(served?.mirrored(browserStorage()) ?? browserStorage());
  const problems: string[] = [];
  const tried = async <Value>(load: () => Value | Promise<Value>): Promise<Value | undefined> => {
    try {
      return await load();
    } catch (error) {
      return void problems.push((error as Error).message);
    }
  };
  const linked = await tried(() => loadLink(location.hash));
  const reading = await tried(() => served?.read());
  const isOpening = served?.isNewVisit && !linked;
  const named =
    linked ?? (isOpening && reading ? await tried(() => loadServed(drafts, served, reading)) : undefined);
  const resumed = named ? undefined : await tried(() => resume(drafts));
  const renewed =
    resumed && served && !isOpening ? await tried(() => loadIfChanged(resumed, served)) : undefined;
  const first = named ?? renewed ?? resumed ?? loadSample();
  const autosave = new Autosave(drafts, (levelData) =>
    saving.stringify(transfer(levelData, [levelData.cells.buffer])),
  );
  const editor = new Editor(
    searching.searchService as unknown as Remote<Services['searchService']>,
    autosave,
    first,
    served,
  );
  if (named) {
    const latest = (await drafts.list()).at(0);
    if (latest?.isUnsaved && latest.id !== named.draftId) editor.pointToDraft(latest.name);
    void editor.writeDraft();
  }
  if (renewed) void editor.writeDraft();
  if (problems.length > 0) editor.showError(problems.join('\n'));
  void drafts.prune();

  // While the page asks for a level or its walls, the last draft is only a backdrop, and a reload must ask again.
  let noted = isOpening && reading && !named ? first.draftId : undefined;
  // Once a level is in a draft, a reload must come back to that, not to the link or the file it began as.
  effect(() => {
    const id = drafts.openId.value;
    if (autosave.isWriting.value || drafts.failure.value !== undefined) return;
    if (id !== noted) history.replaceState((noted = id), '', location.pathname);
  });
  addEventListener('hashchange', ({ newURL }) =>
    editor.attempt(() => {
      const loaded = loadLink(new URL(newURL).hash);
      if (!loaded) return;
      editor.open(loaded);
      return editor.writeDraft();
    }),
  );
  addEventListener('beforeunload', (event) => {
    if (editor.isAtRisk) event.preventDefault();
  });
  return { editor, reading: isOpening ? reading : undefined, isLoaded: named !== undefined };
}
