import { BrickWall, ImagePlus, Layers } from 'lucide-preact';
import type { JSX } from 'preact';
import type { Viewport } from '../view/viewport.js';
import { Button, LabelledField, Section, Switch } from './controls.js';
import { addImages, chooseFiles, chooseWalls } from './opening.js';
import { chooseLevel } from './served-dialogs.js';

const MOST_NAMED = 3;

/** For a level from another editor: its art, and the way back to the choice of its walls. */
export function MapPanel({ viewport: { editor, artView } }: { viewport: Viewport }): JSX.Element | null {
  const map = editor.map.value;
  if (map === undefined) return null;
  const { served } = editor;
  const { art, isWanted, strength } = artView;
  const missing = (art.value?.missing ?? []).map((path) => path.split('/').at(-1));
  const more = missing.length > MOST_NAMED ? ` and ${missing.length - MOST_NAMED} more` : '';
  return (
    <Section title="Imported map">
      {Boolean(art.value?.images.size) && (
        <>
          <Switch label="Tile art" value={isWanted.value} onChange={(value) => (isWanted.value = value)} />
          <LabelledField label="Walls and costs">
            {(id) => (
              <input
                id={id}
                type="range"
                min={0}
                max={1}
                step={0.05}
                value={strength.value}
                disabled={!isWanted.value}
                onInput={(event) => (strength.value = event.currentTarget.valueAsNumber)}
              />
            )}
          </LabelledField>
        </>
      )}
      {missing.length > 0 && (
        <>
          <p class="note missing">
            To show its art, it needs {missing.slice(0, MOST_NAMED).join(', ')}
            {more}.
          </p>
          <Button
            icon={ImagePlus}
            label="Add images"
            onClick={() => editor.attempt(async () => addImages(editor, map, await chooseFiles()))}
          />
        </>
      )}
      {editor.autosave.drafts.refusedMap.value === map && (
        <p class="problem">
          The browser has no room for this map’s files. A reload keeps your work, but not the art.
        </p>
      )}
      <Button
        icon={BrickWall}
        label="Choose the walls"
        onClick={() => editor.attempt(() => chooseWalls(editor, map))}
      />
      {served && served.levels.length > 1 && editor.file.value?.id === served.id && (
        <Button
          icon={Layers}
          label="Another level"
          onClick={() => editor.attempt(() => chooseLevel(editor, served))}
        />
      )}
    </Section>
  );
}
