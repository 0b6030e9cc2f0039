import { FLOOR, type LevelData, type Swatch } from './level-data.js';

export const STANDARD_TERRAINS: readonly Swatch[] = [
  { key: '.', name: 'Floor', color: '#f0ead9', cost: 1 },
  { key: '#', name: 'Wall', color: '#59627a', cost: Infinity },
  { key: '~', name: 'Water', color: '#86c1e8', cost: 6 },
  { key: 'f', name: 'Forest', color: '#b4d394', cost: 3 },
  { key: '=', name: 'Road', color: '#dfc595', cost: 0.5 },
];

const SPARE_KEYS = 'mnopqrstuwxyzabcdeghijkl';

/** The first standard terrain that the palette lacks, or else a new one. */
export function nextTerrain(terrains: readonly Swatch[]): Swatch {
  const isNew = (name: string): boolean =>
    terrains.every((own) => own.name.toLowerCase() !== name.toLowerCase());
  const mud = { key: 'm', name: 'Mud', color: '#c4a582', cost: 2 };
  const swatch = [...STANDARD_TERRAINS.slice(2), mud].find(({ name }) => isNew(name)) ?? {
    key: 't',
    name: `Terrain ${terrains.length + 1}`,
    color: ['#d9b8dc', '#f0c2a8', '#a9d8cf', '#d5d58e'][terrains.length % 4],
    cost: 2,
  };
  return withFreeKey(swatch, terrains);
}

/** The swatch, under another key if one of `terrains` has its own. */
export function withFreeKey(swatch: Swatch, terrains: readonly Swatch[]): Swatch {
  const isFree = (key: string): boolean => terrains.every((terrain) => String(terrain.key) !== key);
  let key = [String(swatch.key), ...SPARE_KEYS].find(isFree);
  for (let code = 0x100; key === undefined; code++) key = [String.fromCodePoint(code)].find(isFree);
  return { ...swatch, key };
}

/** Its cells become floor. */
export function withoutTerrain({ shape, cells, parts }: LevelData, index: number): LevelData {
  for (let cell = 0; cell < cells.length; cell++) {
    if (cells[cell] >= index) cells[cell] = cells[cell] === index ? FLOOR : cells[cell] - 1;
  }
  return { shape, cells, parts: { ...parts, terrains: parts.terrains.toSpliced(index, 1) } };
}
