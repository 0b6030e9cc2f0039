import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { loadDraft, loadImported, linkFragment, loadLink } from '../../apps/editor/files/loading.js';
import { levelOf } from '../../apps/editor/level/level-data.js';
import { DEFAULT_SETTINGS } from '../../apps/editor/search/settings.js';
import { browserStorage, editorOn, rowsOf, settled, levelDataFrom, use } from './harness.js';

const rowsIn = ({ text }) => JSON.parse(text).rows.join('/');
const storedRows = ({ stored }) => [...stored.values()].map(rowsIn);
const fromFile = (rows, name = '') => loadImported({ ...levelOf(levelDataFrom(rows)), name });

describe('autosave', () => {
  async function edited(storage) {
    const editor = editorOn(levelDataFrom('....'), { drafts: storage.tab() });
    use(editor, 'brush', [0, 0]);
    await settled(editor);
    return editor;
  }

  async function resumed(storage, id) {
    const drafts = storage.tab();
    const { levelData, ...loaded } = await loadDraft(drafts, id);
    return editorOn(levelData, { drafts, ...loaded });
  }

  it('keeps the last stroke when another level is opened straight after it', async () => {
    const storage = browserStorage();
    const editor = await edited(storage);
    use(editor, 'brush', [1, 0]);
    use(editor, 'brush', [2, 0]);
    editor.open({ levelData: levelDataFrom('..'), settings: DEFAULT_SETTINGS });
    use(editor, 'brush', [1, 0]);
    await settled(editor);
    expect(storedRows(storage)).toEqual(['###.', '.#']);
  });

  it('gives a second tab a copy of its own', async () => {
    const storage = browserStorage();
    const first = await edited(storage);
    const second = await resumed(storage, first.autosave.drafts.openId.value);
    use(second, 'brush', [3, 0]);
    use(first, 'brush', [1, 0]);
    await Promise.all([first, second].map(settled));
    expect(storedRows(storage)).toEqual(['##..', '#..#']);
  });

  it('goes on in the same draft once the first tab has closed', async () => {
    const storage = browserStorage();
    const id = (await edited(storage)).autosave.drafts.openId.value;
    storage.locks.clear();
    const later = await resumed(storage, id);
    use(later, 'brush', [3, 0]);
    await settled(later);
    expect(storedRows(storage)).toEqual(['#..#']);
  });

  it('shows a failure, holds the work meanwhile, and stores it when it can', async () => {
    const storage = Object.assign(browserStorage(), { isFull: true });
    const editor = await edited(storage);
    const { drafts } = editor.autosave;
    const id = drafts.openId.value;
    editor.open({ levelData: levelDataFrom('..'), settings: DEFAULT_SETTINGS });
    expect([drafts.failure.value, drafts.hasUnstoredWork]).toEqual(['The quota is used up', true]);
    expect(rowsOf(editorOn((await loadDraft(drafts, id)).levelData))).toBe('#...');
    storage.isFull = false;
    await editor.writeDraft();
    expect([drafts.failure.value, storedRows(storage).sort()]).toEqual([undefined, ['#...', '..']]);
  });

  it('asks before closing while a level is in memory alone, even after Save', async () => {
    const editor = await edited(Object.assign(browserStorage(), { isFull: true }));
    editor.markDownloaded();
    await settled(editor);
    expect([editor.isAtRisk, (await edited(browserStorage())).isAtRisk]).toEqual([true, false]);
  });

  describe('pruning', () => {
    /** Whether the first draft outlives the opening of many more files, and the start of a new tab. */
    async function survives(storage, editor) {
      await editor.writeDraft();
      const [first] = storage.stored.values();
      storage.stored.set(first.id, { ...first, time: 0 });
      for (let count = 0; count < 14; count++) {
        editor.open(fromFile('...', `File ${count}`));
        await editor.writeDraft();
      }
      await storage.tab().prune();
      expect(storedRows(storage).filter((rows) => rows === '...')).toHaveLength(12);
      return storage.stored.has(first.id);
    }

    const linked = loadLink(linkFragment(levelDataFrom('#.'), DEFAULT_SETTINGS));
    const paint = (editor) => use(editor, 'brush', [1, 0]);
    it.each([
      ['a file that was only opened', false, fromFile('#.'), () => {}],
      ['an edited file', true, fromFile('#.'), paint],
      ['a file with settings of its own', true, fromFile('#.'), (editor) => editor.configure({ weight: 2 })],
      [
        'a level whose download began',
        true,
        fromFile('#.'),
        (editor) => [paint(editor), editor.markDownloaded()],
      ],
      ['a level from a link', true, linked, () => {}],
    ])('keeps %s: %s', async (_, isKept, { levelData, ...loaded }, act) => {
      const storage = browserStorage();
      const editor = editorOn(levelData, { drafts: storage.tab(), ...loaded });
      act(editor);
      expect(await survives(storage, editor)).toBe(isKept);
    });

    it('keeps what the first release took to be in a file, also once it is opened and written again', async () => {
      const storage = browserStorage();
      const draft = JSON.parse(readFileSync('test/editor/fixtures/autosave-1.json', 'utf8'));
      for (let id = 0; id < 20; id++)
        storage.stored.set(`${id}`, { ...draft, id: `${id}`, isUnsaved: false });
      expect(await survives(storage, await resumed(storage, '0'))).toBe(true);
      expect(storage.stored.size).toBe(32);
    });

    it('keeps one draft of a file that is opened again and again, with its art', async () => {
      const storage = browserStorage();
      const editor = editorOn(levelDataFrom('.'), { drafts: storage.tab() });
      for (let count = 0; count < 3; count++) {
        editor.open({ ...fromFile('#.'), map: { file: 'a.tmx' } });
        await editor.writeDraft();
        await new Promise((resolve) => setTimeout(resolve, 2));
      }
      await editor.autosave.drafts.prune();
      expect([storedRows(storage), [...storage.maps.keys()]]).toEqual([
        ['#.'],
        [editor.autosave.drafts.openId.value],
      ]);
    });

    it('spares a file that a tab has open', async () => {
      const storage = browserStorage();
      const { levelData, ...loaded } = fromFile('#.');
      const tabs = Array.from({ length: 14 }, () =>
        editorOn(levelData, { drafts: storage.tab(), ...loaded }),
      );
      for (const tab of tabs) await tab.writeDraft();
      for (const tab of tabs) await tab.autosave.drafts.prune();
      expect(storage.stored.size).toBe(14);
    });
  });

  describe('deleting from another tab', () => {
    it('is refused while the draft is open, and allowed once it is left', async () => {
      const storage = browserStorage();
      const [first, other] = [await edited(storage), storage.tab()];
      const [draft] = await other.list();
      expect([await other.delete(draft), storedRows(storage)]).toEqual(['open', ['#...']]);
      first.open(fromFile('..'));
      await first.writeDraft();
      expect([await other.delete(draft), storedRows(storage)]).toEqual(['deleted', ['..']]);
    });

    it.each([true, false])('is refused if the list is stale (locks: %s)', async (hasLocks) => {
      const storage = browserStorage({ hasLocks });
      const [first, other] = [await edited(storage), storage.tab()];
      const [draft] = await other.list();
      use(first, 'brush', [1, 0]);
      first.open(fromFile('..'));
      await first.writeDraft();
      expect([await other.delete(draft), storedRows(storage)]).toEqual(['changed', ['##..', '..']]);
    });

    it('is undone by a tab that shows the draft without owning it', async () => {
      const storage = browserStorage();
      const first = await edited(storage);
      const [draft] = storage.stored.values();
      const second = await resumed(storage, draft.id);
      first.open(fromFile('..'));
      await first.writeDraft();
      await first.autosave.drafts.delete(draft);
      await settled(second);
      expect(storedRows(storage)).toEqual(['..', '#...']);
    });

    it('is undone by its owner where there are no locks', async () => {
      const storage = browserStorage({ hasLocks: false });
      const first = await edited(storage);
      await storage.tab().delete([...storage.stored.values()][0]);
      await settled(first);
      expect(storedRows(storage)).toEqual(['#...']);
    });
  });
});
