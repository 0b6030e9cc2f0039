import { signal, type ReadonlySignal } from '@preact/signals';
import { Maximize, ZoomIn, ZoomOut } from 'lucide-preact';
import type { Point } from 'pathwright';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { Art } from '../files/art.js';
import type { WallSurvey } from '../files/wall-survey.js';
import { distance, geometryOf } from '../level/geometry.js';
import { levelDataOf, type LevelData } from '../level/level-data.js';
import { showsPictures } from '../view/art-layer.js';
import { ArtPages } from '../view/art-pages.js';
import { Camera } from '../view/camera.js';
import { CellImage } from '../view/cell-image.js';
import { CostOverlay } from '../view/cost-overlay.js';
import { Painter } from '../view/painter.js';
import { everyChange } from '../view/viewport.js';
import { Button } from './controls.js';

/** What tiles without a picture are told apart by. None is near the red of a wall. */
// prettier-ignore
const STAND_INS = ['#e9e4d4', '#8fb8de', '#9ccb8f', '#5f7fa8', '#d9c878', '#6fb5ae', '#a89fd6', '#6b8f5e', '#b9c2cc', '#c2e0e8', '#8a8468', '#cfe3a6', '#6d6f94'];
const STRENGTH = 0.55;
const ZOOM_STEP = 1.5;
/** A press that moves farther than this many CSS pixels drags the map, and is no click. */
const CLICK_REACH = 6;

/** @param index Into a survey's tiles. */
export function standInFor(index: number): string {
  return STAND_INS[index % STAND_INS.length];
}

interface Props {
  readonly survey: WallSurvey;
  readonly art: Art | undefined;
  /** The level with the walls that are ticked. */
  readonly preview: ReadonlySignal<LevelData | undefined>;
  readonly onClick: (cell: number) => void;
}

/** The map with its walls in red. It is dragged and zoomed, and tells which cell is clicked. */
export function WallsPreview({ survey, art, preview, onClick }: Props): JSX.Element {
  const element = useRef<HTMLCanvasElement>(null);
  const { shape } = useMemo(() => levelDataOf(survey.level), [survey]);
  const camera = useMemo(() => new Camera(signal(shape)), [shape]);
  const geometry = geometryOf(shape);
  /** Where each pointer that is down was last seen, and where a press began that may yet be a click. */
  const held = useMemo(() => new Map<number, Point>(), []);
  const click = useRef<Point | undefined>(undefined);

  useLayoutEffect(() => {
    const canvas = element.current as HTMLCanvasElement;
    const context = canvas.getContext('2d') as CanvasRenderingContext2D;
    const observer = new ResizeObserver(() => {
      camera.size.value = {
        width: canvas.clientWidth || 1,
        height: canvas.clientHeight || 1,
        density: devicePixelRatio,
      };
    });
    observer.observe(canvas);
    const pages = art && art.images.size > 0 ? new ArtPages(art) : undefined;
    const standIns = new CellImage(geometry);
    const tops = new Uint16Array(shape.width * shape.height).map(
      (_, cell) => survey.layers.findLast((kinds) => kinds[cell])?.[cell] ?? 0,
    );
    let overlay: { of: string; layer: CostOverlay } | undefined;
    const stop = everyChange(() => {
      const painter = new Painter(context, geometry, camera);
      const levelData = preview.value;
      painter.clear();
      if (!pages || art?.missing.length || !showsPictures(painter))
        standIns.tint(painter, tops, ['#00000000', ...STAND_INS]);
      if (showsPictures(painter)) pages?.draw(painter);
      if (!levelData) return;
      // In LDtk, the layer that holds the walls decides how fine the grid is.
      const grid = geometryOf(levelData.shape);
      const of = JSON.stringify(levelData.shape);
      if (overlay?.of !== of) overlay = { of, layer: new CostOverlay(grid) };
      overlay.layer.draw(new Painter(context, grid, camera), levelData, STRENGTH);
    });
    return () => {
      stop();
      observer.disconnect();
    };
  }, []);

  const pointOf = ({ offsetX, offsetY }: MouseEvent): Point => ({ x: offsetX, y: offsetY });
  const press = (event: PointerEvent): void => {
    element.current?.setPointerCapture(event.pointerId);
    held.set(event.pointerId, pointOf(event));
    click.current = held.size === 1 && event.button === 0 ? pointOf(event) : undefined;
  };
  const move = (event: PointerEvent): void => {
    const [last, point] = [held.get(event.pointerId), pointOf(event)];
    if (last === undefined || (click.current && distance(point, click.current) <= CLICK_REACH)) return;
    click.current = undefined;
    camera.follow(held.set(event.pointerId, point), event.pointerId, last);
  };
  const release = (event: PointerEvent): void => {
    const cell = click.current && geometry.layout.toCell(camera.toLevel(click.current));
    if (event.type === 'pointerup' && cell && geometry.grid.contains(cell))
      onClick(geometry.indexOf(cell.x, cell.y));
    held.delete(event.pointerId);
    click.current = undefined;
  };
  return (
    <div class="walls-preview" style={{ backgroundColor: art?.images.size ? art.background : undefined }}>
      <canvas
        ref={element}
        role="img"
        aria-label="The map, with its walls in red"
        onPointerDown={press}
        onPointerMove={move}
        onPointerUp={release}
        onPointerCancel={release}
        onWheel={(event) => {
          event.preventDefault();
          camera.turnWheel(event, pointOf(event));
        }}
      />
      <div class="row">
        <Button icon={ZoomOut} label="Zoom out" look="icon" onClick={() => camera.zoom(1 / ZOOM_STEP)} />
        <Button icon={ZoomIn} label="Zoom in" look="icon" onClick={() => camera.zoom(ZOOM_STEP)} />
        <Button icon={Maximize} label="Fit the map" look="icon" onClick={() => camera.fit()} />
      </div>
    </div>
  );
}
