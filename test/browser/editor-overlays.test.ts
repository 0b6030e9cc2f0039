import { signal } from '@preact/signals';
import { fieldOfView, Grid, PixelLayout, reachable, regions } from 'pathwright';
import { createLevel, finderFor } from 'pathwright/formats';
import { HexGrid } from 'pathwright/hex';
import { it } from 'vitest';
import { geometryOf } from '../../apps/editor/level/geometry.js';
import { levelDataOf } from '../../apps/editor/level/level-data.js';
import { Camera } from '../../apps/editor/view/camera.js';
import { levelFragment } from '../../apps/shared/level-link.js';
import { status, useEditor, visit } from '../support/editor-page.js';
import { eventually } from '../support/game-page.js';

useEditor();

const TILE = { tileWidth: 64, tileHeight: 40 };
const KINDS = {
  squares: [Grid, { origin: { x: -3, y: 1 } }, TILE],
  isometric: [Grid, {}, { ...TILE, projection: 'isometric' }],
  oblique: [Grid, {}, { ...TILE, projection: 'oblique', skew: { x: 16, y: 0 } }],
  'staggered rows': [Grid, { stagger: { axis: 'y', index: 'odd' } }, TILE],
  'staggered columns': [Grid, { stagger: { axis: 'x', index: 'even' } }, TILE],
  'pointy hexes': [HexGrid, {}, TILE],
  'flat hexes': [HexGrid, { orientation: 'flat', offset: 'even' }, TILE],
};

/** A wall lies between the Start and the End, so no path is drawn over the overlay. */
function splitLevel([Kind, options, tile], width, height) {
  const grid = new Kind(width, height, options);
  const at = (x, y) => ({ x: grid.origin.x + x, y: grid.origin.y + y });
  for (let y = 0; y < height; y++) for (const x of [width - 4, width - 5]) grid.setTerrain(at(x, y), '#');
  const markers = [
    { name: 'Start', ...at(3, 4) },
    { name: 'End', ...at(width - 2, 1) },
  ];
  return createLevel(grid, { markers, layout: new PixelLayout(grid, tile) });
}

/** The colour of the overlay's canvas at each of these level pixels, as 0xAABBGGRR. */
async function colorsAt(page, shape, pixels) {
  const canvas = page.locator('.view canvas').nth(1);
  const camera = new Camera(signal(shape));
  camera.size.value = { ...(await canvas.boundingBox()), density: 1 };
  const { x: left, y: top, scale } = camera.placement.value;
  return canvas.evaluate(
    (canvas, points) => {
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      const colors = new Uint32Array(data.buffer);
      return JSON.parse(points).map(([x, y]) => colors[Math.floor(y) * canvas.width + Math.floor(x)]);
    },
    JSON.stringify(pixels.map(({ x, y }) => [x * scale + left, y * scale + top])),
  );
}

/** Numbers each value by where it first occurs, so that two ways of dividing the cells can be compared. */
function partition(values) {
  const kinds = [...new Set([0, ...values])];
  return values.map((value) => kinds.indexOf(value)).join('');
}

it.each(Object.keys(KINDS))('shades the cells of each overlay and no others, on %s', async (kind) => {
  const level = splitLevel(KINDS[kind], 12, 9);
  const { shape } = levelDataOf(level);
  const geometry = geometryOf(shape);
  const cells = Array.from({ length: 12 * 9 }, (_, index) => geometry.pointOf(index));
  const centres = cells.map((cell) => level.layout.toPixel(cell));
  const [corner] = geometry.corners;
  const clearOfArrows = centres.map(({ x, y }) => ({ x: x + 0.7 * corner.x, y: y + 0.7 * corner.y }));

  const finder = finderFor(level);
  const [start, end] = level.markers;
  const among = (listed) =>
    cells.map((cell) => Number(listed.some(({ x, y }) => x === cell.x && y === cell.y)));
  const parts = regions(finder);
  const byRegion = cells.map((cell) => 1 + (parts.regionAt(cell) ?? -1));
  const toEnd = cells.map((cell) => Number(parts.regionAt(cell) === parts.regionAt(end)));

  const page = await visit({ address: `${levelFragment(level)}&range=2&sight=4&showSearch=false` });
  await status(page).toContain('separate regions');
  async function expectPicture(overlay, expected, pixels = clearOfArrows, read = (color) => color) {
    await page.getByLabel('Overlay').selectOption(overlay);
    await eventually(async () => partition((await colorsAt(page, shape, pixels)).map(read))).toBe(
      partition(expected),
    );
  }
  const isTinted = (color) => Number(color > 0);
  const isInked = (color) => Number(color >>> 24 > 0x60);
  const isEnd = among([end]);
  await expectPicture('none', byRegion);
  await expectPicture('range', among(reachable(finder, start, 2)));
  await expectPicture('contours', toEnd, clearOfArrows, isTinted);
  await expectPicture(
    'sight',
    among(fieldOfView(finder, start, 4)).map((isSeen) => 1 - isSeen),
  );
  await expectPicture('flow', toEnd, clearOfArrows, isTinted);
  await expectPicture(
    'flow',
    toEnd.map((leads, index) => leads - isEnd[index]),
    centres,
    isInked,
  );
  await expectPicture('regions', byRegion);
});

it.each(['isometric', 'pointy hexes', 'flat hexes'])(
  'shades the right part from afar, on %s',
  async (kind) => {
    const level = splitLevel(KINDS[kind], 100, 80);
    const page = await visit({
      address: `${levelFragment(level)}&overlay=range&range=1000&showSearch=false`,
    });
    const pixels = [0, 93, 97, 99].map((x) => level.layout.toPixel({ x, y: 40 }));
    await eventually(async () => partition(await colorsAt(page, levelDataOf(level).shape, pixels))).toBe(
      '1100',
    );
  },
);
