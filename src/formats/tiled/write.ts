import { PixelLayout } from '../../cells/geometry/pixel-layout.js';
import { show } from '../../core/check.js';
import type { Point } from '../../geometry/point.js';
import { styleOf, type Level } from '../level.js';
import { meansWall } from '../names.js';
import { pixelAt, positionAt, sharedSide } from '../positions.js';
import { counted, listed } from '../printable.js';
import type { JsonObject } from '../syntax.js';
import type { Written } from '../written.js';
import { ENDS_WITH_TILES, LEVEL_NAME, staggeredSize } from './layout.js';

/** A Tiled JSON map with an embedded tileset that has properties but no pictures. */
export function tiledJson(original: Level): Written {
  const level = { ...original, layout: inWholePixels(original) };
  const { grid, layout } = level;
  const { width, height, origin } = grid;
  const { tileWidth, tileHeight, projection, skew, hexSideLength, offset } = layout.options;
  const tileSize = { tilewidth: tileWidth, tileheight: tileHeight };
  const infinite = origin.x !== 0 || origin.y !== 0;
  const orientation = { square: projection, staggered: 'staggered', hex: 'hexagonal' }[grid.kind];
  const { tiles, data } = tilesOf(level);
  const sides = grid.wallsBetween.map(([a, b]) => sharedSide(level, a, b));
  const objects = new Objects(level);
  const passable = { properties: [property('collides', false)] };
  const markers = level.markers.map(({ name, kind = '', x, y }) =>
    objects.point(name, kind, layout.toPixel({ x, y })),
  );
  const routes = level.routes.map(({ name, points, closed }) => {
    const pixels = points.map((cell) => layout.toPixel(cell));
    return objects.line({ name, ...passable }, closed, pixels);
  });
  const walls = sides.flatMap((ends) => (ends ? [objects.line({}, false, ends)] : []));
  const outlines = level.obstacles.map(({ name, points }) => {
    const pixels = points.map((position) => pixelAt(level, position));
    return objects.line({ name: name ?? '', type: 'obstacle', ...passable }, true, pixels);
  });
  const layers = [
    {
      type: 'tilelayer',
      name: 'Terrain',
      width,
      height,
      ...(infinite
        ? { startx: origin.x, starty: origin.y, chunks: [{ ...origin, width, height, data }] }
        : { data }),
    },
    objectLayer('Markers', markers),
    objectLayer('Routes', routes),
    objectLayer('Collisions', walls),
    objectLayer('Outlines', outlines),
  ].flatMap((layer, index) =>
    layer ? { id: index + 1, x: 0, y: 0, opacity: 1, visible: true, ...layer } : [],
  );
  const map = {
    type: 'map',
    version: '1.10',
    orientation,
    renderorder: 'right-down',
    infinite,
    width,
    height,
    ...tileSize,
    ...(grid.stagger && { staggeraxis: grid.stagger.axis, staggerindex: grid.stagger.index }),
    ...(grid.kind === 'hex' && { hexsidelength: hexSideLength }),
    ...(orientation === 'oblique' && { skewx: skew.x, skewy: skew.y }),
    properties: [
      ...(infinite ? [property(ENDS_WITH_TILES, true)] : []),
      ...(level.name ? [property(LEVEL_NAME, level.name)] : []),
    ],
    nextlayerid: 6,
    nextobjectid: objects.nextId,
    layers,
    tilesets: [
      {
        firstgid: 1,
        name: 'terrain',
        ...tileSize,
        tilecount: tiles.length,
        columns: 0,
        margin: 0,
        spacing: 0,
        tiles,
      },
    ],
  };
  const wrapped = sides.filter((ends) => ends === undefined).length;
  const usualOffset = orientation === 'isometric' ? (height * tileWidth) / 2 : 0;
  const symbols = [...new Set<number>(grid.terrain.cells)]
    .map((index) => grid.terrain.names[index])
    .filter((name) => !/^[.#1-9]$/.test(name));
  return {
    text: `${JSON.stringify(map).replaceAll('\uFFFD', '\\ufffd')}\n`,
    dropped: [
      wrapped > 0 && `${counted(wrapped, 'wall')} across the wrap`,
      (['tileWidth', 'tileHeight', 'hexSideLength'] as const).some(
        (key) => layout.options[key] !== original.layout.options[key],
      ) && `the exact tile size (written as ${tileWidth} by ${tileHeight})`,
      (offset.x !== usualOffset || offset.y !== 0) && 'the pixel offset',
      symbols.length > 0 && `the terrain symbols ${listed(symbols.map(show))} (names and costs are kept)`,
    ],
  };
}

/** The nearest layout that Tiled can hold, so that objects stay on their cells there. */
function inWholePixels({ grid, layout: { options } }: Level): PixelLayout {
  const whole = (pixels: number): number => Math.max(1, Math.round(pixels));
  const size = { tileWidth: whole(options.tileWidth), tileHeight: whole(options.tileHeight) };
  const hexSideLength = Math.round(options.hexSideLength);
  const drawn = grid.stagger ? staggeredSize(size, hexSideLength, grid.stagger.axis) : size;
  return new PixelLayout(grid, { ...options, ...drawn, hexSideLength });
}

function property(
  name: string,
  value: boolean | number | string,
  type = { boolean: 'bool', number: 'float' }[typeof value as string] ?? 'string',
): JsonObject {
  return { name, type, value };
}

/** A tile for each terrain, and another for each way in which one has a side closed or priced. */
function tilesOf(level: Level): { tiles: JsonObject[]; data: number[] } {
  const { grid } = level;
  const { cells, costs, names } = grid.terrain;
  const extras = new Map<number, JsonObject[]>();
  const add = (at: Point, extra: JsonObject): void => {
    const cell = grid.lattice.cellOf(at, 'at');
    extras.set(cell, [...(extras.get(cell) ?? []), extra]);
  };
  const closed = grid.oneWayCells.filter(({ headings }) => headings.length === 0);
  for (const { at, headings } of grid.oneWayCells)
    if (headings.length > 0) add(at, property('oneway', headings.join(',')));
  for (const { at, side, cost } of [
    ...grid.sideCosts,
    ...closed.flatMap(({ at }) => grid.headings.map((side) => ({ at, side, cost: Infinity }))),
  ]) {
    add(at, cost === Infinity ? property(`collides_${side}`, true) : property(`cost_${side}`, cost));
  }
  const tiles: JsonObject[] = [];
  const gids = new Map<number | string, number>();
  const data = Array.from(cells, (index, cell) => {
    const extra = extras.get(cell);
    const key = extra ? `${index} ${JSON.stringify(extra)}` : index;
    let gid = gids.get(key);
    if (gid === undefined) {
      const cost = costs[index];
      const { name, color } = styleOf(level, names[index]);
      const properties = [
        property('collides', cost === Infinity),
        property('color', `#ff${color.slice(1)}`, 'color'),
      ];
      if (cost !== 1 && cost !== Infinity) properties.push(property('cost', cost));
      const type =
        /^(floor|cost .*)$/.test(name) || (cost === Infinity && meansWall(name)) ? {} : { type: name };
      gid = tiles.push({ id: tiles.length, ...type, properties: [...properties, ...(extra ?? [])] });
      gids.set(key, gid);
    }
    return gid;
  });
  return { tiles, data };
}

function objectLayer(name: string, objects: JsonObject[]): JsonObject | undefined {
  return objects.length > 0 ? { type: 'objectgroup', name, draworder: 'topdown', objects } : undefined;
}

/** Numbers objects, and turns a layout's pixels into those that Tiled stores. */
class Objects {
  nextId = 1;

  constructor(private readonly level: Level) {}

  point(name: string, type: string, pixel: Point): JsonObject {
    return this.object({ name, type, point: true, ...this.stored(pixel) });
  }

  line(fields: JsonObject, closed: boolean, pixels: readonly Point[]): JsonObject {
    const points = pixels.map((pixel) => this.stored(pixel));
    const [start = { x: 0, y: 0 }] = points;
    return this.object({
      ...fields,
      ...start,
      [closed ? 'polygon' : 'polyline']: points.map(({ x, y }) => ({ x: x - start.x, y: y - start.y })),
    });
  }

  private object(fields: JsonObject): JsonObject {
    return {
      id: this.nextId++,
      name: '',
      type: '',
      width: 0,
      height: 0,
      rotation: 0,
      visible: true,
      ...fields,
    };
  }

  private stored(pixel: Point): Point {
    const { tileWidth, tileHeight, projection, offset } = this.level.layout.options;
    if (this.level.grid.stagger) return { x: pixel.x - offset.x, y: pixel.y - offset.y };
    const { x, y } = positionAt(this.level, pixel);
    return { x: x * (projection === 'isometric' ? tileHeight : tileWidth), y: y * tileHeight };
  }
}
