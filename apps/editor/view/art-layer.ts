import { computed, effect, signal, type ReadonlySignal } from '@preact/signals';
import type { Editor } from '../editor.js';
import { loadArt, type Art } from '../files/art.js';
import { boxCorners, minus, type GridGeometry } from '../level/geometry.js';
import type { LevelData } from '../level/level-data.js';
import { ArtPages } from './art-pages.js';
import { CellImage } from './cell-image.js';
import { CostOverlay } from './cost-overlay.js';
import type { Painter } from './painter.js';

/** The device pixels that a cell needs for its tiles to be told apart. */
const LEAST_PICTURED = 1;
/** The CSS pixels that a cell needs for grid lines not to hide its art. */
const LEAST_LINED = 12;
const PAPER = '#f4f1e8';
const USUAL_STRENGTH = 0.4;

/** The tile art of the open level, and how the user wants to see it. */
export class ArtView {
  /** Undefined while it is read, and for a level that has none. */
  readonly art = signal<Art | undefined>(undefined);
  readonly isWanted = signal(true);
  /** Of the walls and costs over the art, from 0 to 1. */
  readonly strength = signal(USUAL_STRENGTH);
  /** The art to draw, if there is anything of it to see. */
  readonly shown = computed(() =>
    this.isWanted.value && this.art.value?.images.size ? this.art.value : undefined,
  );

  constructor(editor: Editor) {
    effect(() => {
      const map = editor.map.value;
      this.art.value = undefined;
      void editor.attempt(async () => {
        const art = map && (await loadArt(map));
        if (editor.map.peek() === map) this.art.value = art;
      });
    });
  }
}

export function showsPictures({ unit, density }: Painter): boolean {
  return unit * density >= LEAST_PICTURED;
}

/** Draws the cells as the map's own editor does, with their walls and costs on top. */
export class ArtLayer {
  private readonly pages: ArtPages;
  private readonly ground: CellImage;
  private readonly overlay: CostOverlay;

  constructor(
    geometry: GridGeometry,
    private readonly art: Art,
    private readonly strength: ReadonlySignal<number>,
  ) {
    this.pages = new ArtPages(art);
    this.ground = new CellImage(geometry);
    this.overlay = new CostOverlay(geometry);
  }

  draw(painter: Painter, levelData: LevelData, hasGridLines: boolean): void {
    const { cells, parts, shape } = levelData;
    const { context, geometry } = painter;
    const { background = PAPER, missing } = this.art;
    painter.clear();
    // Where pictures are lacking, the terrain shows through.
    const isWhole = showsPictures(painter) && missing.length === 0;
    this.ground.update(
      cells,
      parts.terrains.map(({ color }) => (isWhole ? background : color)),
    );
    this.ground.draw(painter);
    if (!showsPictures(painter)) return;
    context.save();
    const { moved = { x: 0, y: 0 } } = shape;
    if (shape.moved) {
      // The art of cells that a resize has cut off goes with them.
      const [a, b, c, d] = boxCorners(geometry.bounds).map((corner) => painter.at(corner));
      context.beginPath();
      if (geometry.grid.stagger) painter.trace([a, b, d, c]);
      else
        painter.traceBlock(
          geometry.crop({ left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity }),
        );
      context.clip();
    }
    this.pages.draw(painter, minus(geometry.layout.toPixel(moved), geometry.layout.toPixel({ x: 0, y: 0 })));
    context.restore();
    if (hasGridLines && painter.isDetailed && painter.unit >= LEAST_LINED) {
      context.beginPath();
      painter.eachCell((_, x, y) => painter.traceCell(painter.centreOf({ x, y })));
      painter.stroke('#1c23331c', 1);
    }
    this.overlay.draw(painter, levelData, this.strength.value);
  }
}
