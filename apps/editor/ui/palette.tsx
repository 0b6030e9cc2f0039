import { useSignal } from '@preact/signals';
import { Pencil, Plus, Trash2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { artFor, paintTile } from '../../shared/tile-art.js';
import type { Editor } from '../editor.js';
import type { History } from '../level/history.js';
import { nextTerrain, withoutTerrain } from '../level/palette.js';
import { WALL, type Swatch } from '../level/level-data.js';
import { Button, LabelledField, NumberField, Section, Switch, TextInput } from './controls.js';
import { Form, showDialog } from './modal.js';

const TILE_PIXELS = 96;

function TerrainTile({ swatch }: { swatch: Swatch }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const context = canvas.current?.getContext('2d');
    context?.setTransform(TILE_PIXELS, 0, 0, TILE_PIXELS, 0, 0);
    if (context) paintTile(context, artFor(swatch), swatch.color);
  }, [swatch]);
  return <canvas ref={canvas} class="tile" width={TILE_PIXELS} height={TILE_PIXELS} aria-hidden />;
}

/** What a terrain cost before it was made to block, as far back as Undo goes. */
function lastOpenCost({ past }: History, { key }: Swatch): number {
  const earlier = past.peek().flatMap(({ levelData }) => levelData.parts.terrains);
  return earlier.findLast((old) => old.key === key && old.cost < Infinity)?.cost ?? 1;
}

/** An index past the end of the palette adds a terrain. */
function TerrainForm({
  editor,
  index,
  close,
}: {
  editor: Editor;
  index: number;
  close: () => void;
}): JSX.Element {
  const { history, toolbox } = editor;
  const { terrains } = toolbox.parts;
  const swatch = useSignal(terrains.at(index) ?? nextTerrain(terrains));
  const set = (changes: Partial<Swatch>): void => void (swatch.value = { ...swatch.value, ...changes });
  const { name, color, cost } = swatch.value;
  const openCost = useSignal(cost < Infinity ? cost : lastOpenCost(history, swatch.value));
  const apply = (): void => {
    if (swatch.value !== terrains[index])
      history.change({ terrains: terrains.toSpliced(index, 1, swatch.value) });
    toolbox.chooseTerrain(index);
    close();
  };
  const remove = (): void => {
    history.edit((levelData) => withoutTerrain(levelData, index));
    close();
  };
  return (
    <Form action={index < terrains.length ? 'Apply' : 'Add'} onSubmit={apply}>
      <LabelledField label="Name">
        {(id) => <TextInput id={id} label="Name" value={name} onChange={(name) => set({ name })} />}
      </LabelledField>
      <LabelledField label="Colour">
        {(id) => (
          <div class="row">
            <input
              id={id}
              type="color"
              value={color}
              onInput={(event) => set({ color: event.currentTarget.value })}
            />
            <TerrainTile swatch={swatch.value} />
          </div>
        )}
      </LabelledField>
      <Switch
        label="Blocks the way"
        value={cost === Infinity}
        onChange={(blocks) => set({ cost: blocks ? Infinity : openCost.value })}
      />
      <NumberField
        label="Cost to enter"
        value={openCost.value}
        range={[Math.min(openCost.value, 0.001), Math.max(openCost.value, 1e6)]}
        disabled={cost === Infinity}
        onChange={(cost) => set({ cost: (openCost.value = cost) })}
      />
      <p class="note">The name chooses the art: try water, forest or road.</p>
      {index > WALL && index < terrains.length && (
        <Button icon={Trash2} label="Remove, and turn its cells to floor" class="danger" onClick={remove} />
      )}
    </Form>
  );
}

export function Palette({ editor }: { editor: Editor }): JSX.Element {
  const { terrains } = editor.parts.value;
  const { toolbox } = editor;
  const edit = (index: number): Promise<void> =>
    showDialog(index < terrains.length ? 'Edit the terrain' : 'Add a terrain', (close) => (
      <TerrainForm editor={editor} index={index} close={close} />
    ));
  return (
    <Section
      title="Terrain"
      action={<Button icon={Plus} label="Add a terrain" look="icon" onClick={() => edit(terrains.length)} />}
    >
      <ul class="palette">
        {terrains.map((swatch, index) => (
          <li key={swatch.key}>
            <button
              type="button"
              aria-label={swatch.name}
              aria-pressed={index === toolbox.activeTerrain}
              onClick={() => toolbox.chooseTerrain(index)}
            >
              <TerrainTile swatch={swatch} />
              <span>{swatch.name}</span>
              <small>{swatch.cost === Infinity ? 'blocks' : `cost ${swatch.cost}`}</small>
            </button>
            <Button icon={Pencil} label={`Edit ${swatch.name}`} look="icon" onClick={() => edit(index)} />
          </li>
        ))}
      </ul>
    </Section>
  );
}
