import type { Level } from 'pathwright/formats';
import { importLevel, type ImportPrompts } from '../../shared/import-level.js';
import { levelInFragment } from '../../shared/level-link.js';
import { button, element } from '../shared/element.js';
import { LEVELS } from './levels.js';

const OPEN_LABEL = 'Open a level file…';

/**
 * Feeds `play` the level in the page's address, and those chosen in the dialog that this returns.
 * If a level cannot be read, or `play` throws, the dialog says why.
 */
export function levelPicker(play: (level: Level) => void): HTMLDialogElement {
  const problem = element('p', { className: 'status warning', role: 'alert', hidden: true });
  const dialog = element('dialog', { className: 'card', ariaLabel: 'Levels' });
  /** Set while an import waits for a file, so that the next choice answers it and starts no other. */
  let supply: ((files: readonly File[] | undefined) => void) | undefined;
  const choose = button(OPEN_LABEL, () => input.click());
  const answer = (files: readonly File[] | undefined): void => {
    supply?.(files);
    supply = undefined;
    choose.textContent = OPEN_LABEL;
    problem.hidden = true;
  };
  dialog.onclose = () => answer(undefined);

  function warn(text: string): void {
    problem.textContent = text;
    problem.hidden = false;
    if (!dialog.open) dialog.showModal();
  }

  /** The game asks only for files. It plays a project's first level, and leaves the rest to the editor. */
  const prompts: ImportPrompts = {
    forMap: () => Promise.reject(new Error('Those are several maps. Choose one of them.')),
    forLevel: ([first]) => Promise.resolve(first),
    forFile: (missing, neededBy, caution = '') =>
      new Promise((resolve) => {
        supply = resolve;
        choose.textContent = 'Choose that file…';
        warn(`${neededBy} also needs ${missing}. ${caution}`);
      }),
    forWalls: () =>
      Promise.reject(new Error('It is not clear what its walls are. Open it in the editor, which asks.')),
  };

  async function open(
    name: string,
    read: () => Level | undefined | Promise<Level | undefined>,
  ): Promise<void> {
    try {
      const level = await read();
      if (level) play(level);
      dialog.close();
    } catch (error) {
      warn(`${name} cannot be played. ${error instanceof Error ? error.message : error}`);
    }
  }

  const input = element('input', { type: 'file', multiple: true, hidden: true });
  input.onchange = () => {
    const files = [...(input.files ?? [])];
    const names = files.map(({ name }) => `“${name}”`).join(' with ');
    if (files.length === 0) return;
    if (supply) answer(files);
    else void open(names, async () => (await importLevel(files, prompts))?.level);
    // Or choosing the same file again, once it is mended, would not count as a change.
    input.value = '';
  };
  const builtIn = LEVELS.map((level) =>
    button(`${level.name} (${level.grid.kind})`, () => open(level.name, () => level)),
  );
  const editor = element('a', { href: '../../' }, 'level editor');
  dialog.append(
    element('h2', {}, 'Levels'),
    element('div', { className: 'row' }, ...builtIn),
    element(
      'p',
      {},
      'Or play a square or hex level of your own from the ',
      editor,
      '. It needs a spawn and a goal.',
    ),
    problem,
    element(
      'div',
      { className: 'row' },
      choose,
      button('Close', () => dialog.close()),
    ),
    input,
  );
  document.body.append(dialog);

  const followLink = (): void => void open('The linked level', () => levelInFragment(location.hash));
  addEventListener('hashchange', followLink);
  followLink();
  return dialog;
}
