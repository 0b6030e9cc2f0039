import { LevelError, readWorld, type LoadedWorld, type ReadWorldOptions } from 'pathwright/formats';
import { expect } from 'vitest';
import { objects, properties, tiled, tiles, tileset } from './samples.js';

/** Tile 1 is floor, 2 a wall, 3 mud and 4 a road. */
export const TILESET = tileset({ 2: { collides: true }, 3: { cost: 3 }, 4: { cost: 0.5 } });

export function mapOf(picture: string, things: object[] = [], more = {}) {
  return tiled([tiles('Ground', picture), objects('Things', things)], { tilesets: [TILESET], ...more });
}

/** An object in the middle of a cell. */
export function thing(name: string, x: number, y: number, values = {}) {
  return { name, x: 16 * x + 8, y: 16 * y + 8, point: true, properties: properties(values) };
}

/** A grid-engine map, from a picture of each floor. */
export function floorsOf(floors: Record<string, string>, things: object[] = [], more = {}) {
  const layers = Object.entries(floors).map(([name, picture]) =>
    tiles(`${name} tiles`, picture, { properties: properties({ ge_charLayer: name }) }),
  );
  return tiled([...layers, objects('Things', things)], { tilesets: [TILESET], ...more });
}

/** Reads a Tiled world of these maps, each at a pixel. */
export function worldOf(
  maps: Record<string, [x: number, y: number, map: string]>,
  options: ReadWorldOptions = {},
) {
  const list = Object.entries(maps).map(([name, [x, y]]) => ({ fileName: `${name}.tmj`, x, y }));
  const load = (path: string) => maps[path.replace('.tmj', '')]?.[2];
  return readWorld(JSON.stringify({ maps: list }), { file: 'all.world', load, ...options });
}

/** An LDtk level with walls drawn as 1s. */
export function ldtkLevel(identifier: string, picture: string, more = {}, entities: object[] = []) {
  const { width, height, data } = tiles('', picture);
  const size = { __cWid: width, __cHei: height, __gridSize: 16 };
  const layerInstances = [
    { __identifier: 'Entities', __type: 'Entities', ...size, entityInstances: entities },
    { __identifier: 'Collisions', __type: 'IntGrid', ...size, intGridCsv: data },
  ];
  return { identifier, pxWid: 16 * width, pxHei: 16 * height, layerInstances, ...more };
}

/** An LDtk entity whose iid is its name and cell, with references by field. */
export function entity(name: string, x: number, y: number, references: Record<string, string> = {}) {
  const fieldInstances = Object.entries(references).map(([field, entityIid]) => ({
    __identifier: field,
    __value: { entityIid },
  }));
  return { __identifier: name, iid: `${name} ${x},${y}`, px: [16 * x, 16 * y], fieldInstances };
}

export function project(fields: object) {
  return JSON.stringify({ jsonVersion: '1.5.3', ...fields });
}

/** One floor, with each cell as `#`, `.`, its cost, or a space where there is nothing. */
export function floorPicture({ world }: LoadedWorld, z = 0) {
  const area = world.bounds.find((floor) => floor.z === z)!;
  const symbolAt = (x: number, y: number) => {
    const cell = { x: area.x + x, y: area.y + y, z };
    const cost = world.costAt(cell);
    return world.terrainAt(cell) === undefined
      ? ' '
      : cost === Infinity
        ? '#'
        : cost === 1
          ? '.'
          : String(cost);
  };
  const row = (y: number) => Array.from({ length: area.width }, (_, x) => symbolAt(x, y)).join('');
  return Array.from({ length: area.height }, (_, y) => row(y)).join('/');
}

export function places({ levels }: LoadedWorld) {
  return levels.map(({ name, x, y, z }) => `${name} ${x},${y},${z}`);
}

export async function refused(reading: Promise<unknown>) {
  const error = await reading.catch((error) => error);
  expect(error).toBeInstanceOf(LevelError);
  return error as LevelError;
}
