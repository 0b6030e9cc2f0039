import type { JSX } from 'preact';
import { TOOLS } from '../tools/catalogue.js';
import { showDialog } from './modal.js';

type Row = readonly [what: string, keys: string];

const POINTER: readonly Row[] = [
  ['Pan', 'Space+drag'],
  ['Pan', 'Middle button'],
  ['Zoom', 'Wheel'],
  ['Pan and zoom', 'Two fingers'],
  ['Pick a terrain', 'Right click'],
  ['Brush a straight line', 'Shift+click'],
];

const KEYBOARD: readonly Row[] = [
  ['Come back to the level', 'Esc'],
  ['Move the cursor', 'Arrows'],
  ['Move it ten cells', 'Ctrl+arrows'],
  ['Click, or hold and let go', 'Enter'],
  ['Drag', 'Shift+arrows'],
  ['Choose a terrain', '1 to 9'],
  ['Brush size', '[ and ]'],
  ['Close an obstacle', 'C'],
  ['Cancel a stroke', 'Esc'],
];

function Keys({ title, rows }: { title: string; rows: readonly Row[] }): JSX.Element {
  return (
    <section>
      <h3>{title}</h3>
      <dl>
        {rows.map(([what, keys]) => (
          <div key={what + keys}>
            <dt>{what}</dt>
            <dd>
              <kbd>{keys}</kbd>
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

export function showHelp(commands: readonly { label: string; keys?: readonly string[] }[]): Promise<void> {
  const tools = [...new Map(Object.values(TOOLS).map(({ label, key }) => [label, key]))];
  return showDialog('Help', () => (
    <div class="stack">
      <p>
        A search takes the most promising <b>open</b> cell, <b>closes</b> it, and opens its neighbours. Zoom
        in to see each cell’s <b>g</b>, the cost from the Start; <b>h</b>, the estimate to the End; and{' '}
        <b>f</b>, their sum. A* always takes the lowest f, and greedy search the lowest h. Each arrow points
        back to the cell that the search came from. Of equally cheap paths, the one drawn is straightened, so
        it may leave the arrows.
      </p>
      <div class="help">
        <Keys title="Tools" rows={tools} />
        <Keys
          title="Commands"
          rows={commands.flatMap(({ label, keys }) => (keys ? [[label, keys[0]] as const] : []))}
        />
        <div>
          <Keys title="Mouse and touch" rows={POINTER} />
          <Keys title="Keyboard, on the level" rows={KEYBOARD} />
        </div>
      </div>
    </div>
  ));
}
