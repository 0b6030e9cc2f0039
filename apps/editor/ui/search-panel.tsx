import { useComputed } from '@preact/signals';
import { Copy } from 'lucide-preact';
import type { Diagonals } from 'pathwright';
import type { JSX } from 'preact';
import type { Editor } from '../editor.js';
import { blocksSight, isSquare, usesEstimate } from '../search/mover.js';
import {
  ALGORITHMS,
  DIAGONAL_COSTS,
  ESTIMATES,
  OVERLAYS,
  RANGES,
  TIES,
  type Settings,
} from '../search/settings.js';
import { Button, LabelledField, NumberField, NumberInput, Section, Select, Switch } from './controls.js';

const DIAGONALS: Record<Diagonals, string> = {
  never: 'Never',
  'no-corner-cutting': 'No corner cutting',
  'no-squeezing': 'No squeezing',
  always: 'Always',
};

interface Binding<Key extends keyof Settings> {
  value: Settings[Key];
  onChange(value: Settings[Key]): void;
}

/** The number that the field starts with. */
const ROUNDED_DIAGONAL = 1.5;

function DiagonalCost({
  value,
  onChange,
  disabled,
}: Binding<'diagonalCost'> & { disabled: boolean }): JSX.Element {
  const isNumber = typeof value === 'number';
  return (
    <>
      <Select
        label="Diagonal cost"
        title={disabled ? 'Allow diagonals first.' : undefined}
        options={{ ...DIAGONAL_COSTS, number: 'A number' }}
        value={isNumber ? 'number' : value}
        disabled={disabled}
        onChange={(kind) => onChange(kind === 'number' ? ROUNDED_DIAGONAL : kind)}
      />
      {isNumber && (
        <NumberField
          label="Diagonal ×"
          title="A diagonal step costs this many times its cell."
          range={RANGES.diagonalCost}
          {...{ value, onChange, disabled }}
        />
      )}
    </>
  );
}

function OpaqueTerrains({ editor }: { editor: Editor }): JSX.Element {
  const settings = editor.settings.value;
  return (
    <fieldset class="ticks">
      <legend>Blocks sight</legend>
      {editor.parts.value.terrains.map((swatch) => (
        <label key={swatch.key}>
          <input
            type="checkbox"
            checked={blocksSight(swatch, settings)}
            onChange={({ currentTarget }) =>
              editor.configure({ opaque: { ...settings.opaque, [swatch.key]: currentTarget.checked } })
            }
          />
          {swatch.name}
        </label>
      ))}
    </fieldset>
  );
}

export function SearchPanel({ editor }: { editor: Editor }): JSX.Element {
  const settings = editor.settings.value;
  const bind = <Key extends keyof Settings>(key: Key): Binding<Key> => ({
    value: settings[key],
    onChange: (value) => editor.configure({ [key]: value }),
  });
  const shape = editor.shape.value;
  const diagonals = useComputed(() => editor.parts.value.diagonals ?? 'never').value;
  const [onTiles, onMesh] = [settings.mode === 'tiles', settings.mode === 'mesh'];
  const isGuided = usesEstimate(settings.algorithm) || usesEstimate(settings.compare);
  return (
    <div class="panel search">
      <Section title="Search">
        {!onMesh && <Select label="Algorithm" options={ALGORITHMS} {...bind('algorithm')} />}
        {!onMesh && (
          <Select label="Compare with" options={{ none: 'Nothing', ...ALGORITHMS }} {...bind('compare')} />
        )}
        {onTiles && shape.kind === 'square' && (
          <Select label="Estimate" options={ESTIMATES} disabled={!isGuided} {...bind('estimate')} />
        )}
        {onTiles && (
          <NumberField
            label="Estimate ×"
            title="Above 1 the search is quicker, but the path may cost more."
            range={RANGES.weight}
            disabled={!isGuided}
            {...bind('weight')}
          />
        )}
        <Switch label="Follow every stroke" {...bind('live')} />
      </Section>
      {settings.mode !== 'waypoints' && (
        <Section title="Mover">
          {onMesh && <NumberField label="Radius" range={RANGES.radius} {...bind('radius')} />}
          {onTiles && shape.kind === 'square' && (
            <Select
              label="Diagonals"
              options={DIAGONALS}
              value={diagonals}
              onChange={(diagonals) => editor.history.change({ diagonals })}
            />
          )}
          {onTiles && shape.kind === 'square' && (
            <DiagonalCost disabled={diagonals === 'never'} {...bind('diagonalCost')} />
          )}
          {onTiles && isSquare(shape) && (
            <LabelledField label="Body size">
              {(id) => (
                <div class="row">
                  <NumberInput
                    id={id}
                    label="Body width"
                    range={RANGES.bodyWidth}
                    isWhole
                    {...bind('bodyWidth')}
                  />
                  ×
                  <NumberInput
                    label="Body height"
                    range={RANGES.bodyHeight}
                    isWhole
                    {...bind('bodyHeight')}
                  />
                </div>
              )}
            </LabelledField>
          )}
          {onTiles && <NumberField label="Turn cost" range={RANGES.turnCost} {...bind('turnCost')} />}
          {onTiles && (
            <Select
              label="Ties"
              title="Which of equally cheap paths to take. A turn cost takes its place."
              options={TIES}
              disabled={settings.turnCost > 0}
              {...bind('ties')}
            />
          )}
          {onTiles && <Switch label="Smooth the path" {...bind('smooth')} />}
        </Section>
      )}
      {onTiles && (
        <Section title="Show">
          <Select label="Overlay" options={OVERLAYS} {...bind('overlay')} />
          {settings.overlay === 'range' && (
            <NumberField label="Move points" range={RANGES.range} {...bind('range')} />
          )}
          {settings.overlay === 'sight' && (
            <NumberField label="Sight radius" range={RANGES.sight} {...bind('sight')} />
          )}
          {settings.overlay === 'sight' && <OpaqueTerrains editor={editor} />}
          <Switch label="Open and closed cells" {...bind('showSearch')} />
        </Section>
      )}
    </div>
  );
}

/** Laying out more characters than this at every stroke would cost frames. Copying gives them all. */
const MOST_LISTED = 3000;

export function PathPanel({ editor }: { editor: Editor }): JSX.Element {
  const { listing = '', length = 0 } = editor.searchClient.response.value?.outcomes[0] ?? {};
  const isCut = listing.length > MOST_LISTED;
  const copy = (): Promise<void> =>
    editor.attempt(async () => {
      await navigator.clipboard.writeText(listing.replaceAll('\u00a0', ' '));
      editor.notify('The path is on the clipboard.');
    });
  return (
    <div class="panel path">
      <Section
        title={
          length > 0
            ? `Path · ${length.toLocaleString('en-US')} ${length === 1 ? 'point' : 'points'}`
            : 'Path'
        }
        action={
          <Button
            icon={Copy}
            label="Copy the coordinates"
            look="icon"
            disabled={length === 0}
            onClick={copy}
          />
        }
      >
        <div class="code" role="region" aria-label="Path coordinates" tabIndex={0}>
          {isCut
            ? `${listing.slice(0, listing.lastIndexOf(' ', MOST_LISTED))} … copy to get the rest`
            : listing || 'No path.'}
        </div>
      </Section>
    </div>
  );
}
