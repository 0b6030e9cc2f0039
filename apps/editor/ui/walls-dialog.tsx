import { useSignal, useSignalEffect, type Signal } from '@preact/signals';
import { LevelError, type Picture, type WallChoice, type Walls } from 'pathwright/formats';
import { Fragment, type JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { withWalls, type MapFiles } from '../../shared/map-files.js';
import { loadArt, type Art } from '../files/art.js';
import { additionsOf, surveyWalls, toggledAt, tryMap, type WallSurvey } from '../files/wall-survey.js';
import { optionsCode, ticksOf, wallsOf, type Tick } from '../files/wall-ticks.js';
import { levelDataOf, type LevelData } from '../level/level-data.js';
import { ArtPages } from '../view/art-pages.js';
import { Button } from './controls.js';
import { Copyable } from './copyable.js';
import { showDialog } from './modal.js';
import { standInFor, WallsPreview } from './walls-preview.js';

/** The rarer tiles past this many are ticked by a click on the map. */
const MOST_LISTED = 400;
/** In CSS pixels. */
const THUMBNAIL = 32;

interface Props {
  readonly survey: WallSurvey;
  readonly art: Art | undefined;
  readonly ticks: Signal<readonly Tick[]>;
}

function Checkbox({
  tick,
  ticks,
  label,
}: {
  tick: Tick;
  ticks: Props['ticks'];
  label?: string;
}): JSX.Element {
  const isTicked = ticks.value.includes(tick);
  const toggled = isTicked ? ticks.value.filter((other) => other !== tick) : [...ticks.value, tick];
  return (
    <input type="checkbox" aria-label={label} checked={isTicked} onChange={() => (ticks.value = toggled)} />
  );
}

function Thumbnail({ picture, pages }: { picture: Picture; pages: ArtPages }): JSX.Element {
  const element = useRef<HTMLCanvasElement>(null);
  const side = Math.round(THUMBNAIL * devicePixelRatio);
  useLayoutEffect(() => {
    const context = element.current?.getContext('2d') as CanvasRenderingContext2D;
    const scale = side / Math.max(picture.width, picture.height);
    const [x, y] = [picture.width, picture.height].map((size) => (side - size * scale) / 2);
    context.imageSmoothingEnabled = scale < 1;
    pages.drawStamp(context, {
      picture,
      corners: [
        { x, y },
        { x: side - x, y },
        { x, y: side - y },
      ],
      opacity: 1,
    });
  }, []);
  return <canvas ref={element} width={side} height={side} />;
}

function Tiles({ survey, art, ticks }: Props): JSX.Element {
  const pages = useMemo(() => art && new ArtPages(art), [art]);
  const byCount = useMemo(
    () => survey.tiles.map((tile, index) => ({ ...tile, index })).sort((a, b) => b.count - a.count),
    [survey],
  );
  const listed = byCount.filter(({ tick }, rank) => rank < MOST_LISTED || ticks.value.includes(tick));
  // In the order of their tileset, tiles that belong together stand together.
  listed.sort((a, b) => Number(a.value) - Number(b.value) || 0);
  const noun = survey.level.source?.format === 'tiled' ? 'Tile' : 'Value';
  return (
    <>
      {[...new Set(survey.tiles.map(({ group }) => group))].map((group) => (
        <Fragment key={group}>
          <h3>{group ? `In ${group}` : `${noun}s`}</h3>
          <div class="tile-choices">
            {listed
              .filter((tile) => tile.group === group)
              .map((tile) => {
                const { tick, value, name, count, index } = tile;
                const picture = art?.pictureOf(tile);
                const label = [noun, value, name, group && `in ${group}`]
                  .filter((part) => part !== '')
                  .join(' ');
                return (
                  <label key={tick} title={`${label}: ${count.toLocaleString('en-US')} on the map`}>
                    {picture && pages ? (
                      <Thumbnail picture={picture} pages={pages} />
                    ) : (
                      <i style={{ background: standInFor(index) }} />
                    )}
                    <span>{name || value}</span>
                    <Checkbox tick={tick} ticks={ticks} label={label} />
                  </label>
                );
              })}
          </div>
        </Fragment>
      ))}
      {listed.length < byCount.length && (
        <p class="note">Click the map for the {byCount.length - listed.length} rarer ones.</p>
      )}
    </>
  );
}

/** What the library made of some ticks. */
interface Verdict {
  readonly ticks: readonly Tick[];
  readonly text: string;
  /** Set if it refused them. */
  readonly remedies?: readonly WallChoice[];
}

function WallsForm({
  map,
  close,
  ...props
}: Omit<Props, 'ticks'> & { map: MapFiles; close: (walls: Walls) => void }): JSX.Element {
  const { survey, art } = props;
  const ticks = useSignal<readonly Tick[]>(map.options.walls ? ticksOf(map.options.walls) : survey.suggested);
  const preview = useSignal<LevelData | undefined>(undefined);
  const verdict = useSignal<Verdict | undefined>(undefined);
  // The preview is the library's own reading of the option, so the option gives the same grid in a game.
  useSignalEffect(() => {
    const tried = ticks.value;
    const read = async (): Promise<void> => {
      const level = await tryMap(withWalls(map, wallsOf(tried)));
      if (ticks.peek() !== tried) return;
      if (level instanceof LevelError) {
        // What follows a semicolon is advice for programmers.
        const [doubt] = level.problem.split('; ');
        verdict.value = { ticks: tried, text: `${doubt}.`, remedies: additionsOf(level) };
        preview.value = undefined;
        return;
      }
      const { cells, parts } = (preview.value = levelDataOf(level));
      const walls = cells.reduce(
        (sum, terrain) => sum + Number(parts.terrains[terrain].cost === Infinity),
        0,
      );
      verdict.value = {
        ticks: tried,
        text: `${walls.toLocaleString('en-US')} of ${cells.length.toLocaleString('en-US')} cells are walls.`,
      };
    };
    read().catch((error: Error) => (verdict.value = { ticks: tried, text: error.message, remedies: [] }));
  });

  const known = new Set([...survey.others, ...survey.tiles].map(({ tick }) => tick));
  const extras = ticks.value
    .filter((tick) => !known.has(tick))
    .map((tick) => ({ tick, label: tick.replace(/[{}[\]"]/g, '').replace(/[:,]/g, '$& ') }));
  const walls = wallsOf(ticks.value);
  const { text, remedies } = verdict.value ?? {};
  return (
    <div class="walls">
      <p class="note">Click the walls on the map, or tick them in the list. They turn red.</p>
      <WallsPreview
        {...props}
        preview={preview}
        onClick={(cell) => (ticks.value = toggledAt(survey, ticks.peek(), cell))}
      />
      <div class="wall-choices">
        {[...survey.others, ...extras].map(({ tick, label }) => (
          <label key={tick} class="row">
            <Checkbox tick={tick} ticks={ticks} />
            <span>{label}</span>
          </label>
        ))}
        <Tiles survey={survey} art={art} ticks={ticks} />
      </div>
      <div
        class={`row verdict ${remedies ? 'problem' : ''}`}
        aria-live="polite"
        aria-busy={verdict.value?.ticks !== ticks.value}
      >
        <p>{text}</p>
        {remedies?.map(({ label, walls }) => (
          <Button key={label} label={label} onClick={() => (ticks.value = ticksOf(walls))} />
        ))}
      </div>
      <Copyable
        label="Options"
        note="For the same walls in your game, pass this to loadLevel or readLevel."
        text={optionsCode(withWalls(map, walls).options)}
        rows={2}
      >
        <Button
          label={walls === 'none' ? 'Open with no walls' : 'Open with these walls'}
          look="primary"
          disabled={remedies !== undefined}
          onClick={() => close(walls)}
        />
      </Copyable>
    </div>
  );
}

/** Gives the `walls` option; undefined if the user gives up. */
export async function askWalls(map: MapFiles): Promise<Walls | undefined> {
  const [survey, art] = await Promise.all([surveyWalls(map), loadArt(map)]);
  return showDialog<Walls>('Which are the walls?', (close) => (
    <WallsForm map={map} survey={survey} art={art} close={close} />
  ));
}
