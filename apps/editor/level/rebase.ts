import type { LevelData, LevelParts, Swatch } from './level-data.js';
import { withFreeKey } from './palette.js';

/** The parts that the choice of walls has a say in. */
const LISTS = ['markers', 'oneWayCells', 'wallsBetween', 'sideCosts', 'routes', 'obstacles'] as const;

/** One terrain may have another key in each reading. */
const isAlike = (a: Swatch, b: Swatch): boolean => a.name === b.name && a.cost === b.cost;

/**
 * Carries edits from one reading of a map over to another. What differs between the readings changes, unless the
 * user has changed it already. Undefined unless all three have the same cells.
 */
export function rebased(edited: LevelData, before: LevelData, after: LevelData): LevelData | undefined {
  const { shape } = edited;
  const fits = ({ shape: { width, height } }: LevelData): boolean =>
    width === shape.width && height === shape.height;
  if (!fits(before) || !fits(after) || shape.moved?.x || shape.moved?.y) return undefined;

  const terrains = [...edited.parts.terrains];
  const indices = after.parts.terrains.map((swatch) => {
    const key = before.parts.terrains.find((old) => isAlike(old, swatch))?.key;
    const index = terrains.findIndex((own) => own.key === key || isAlike(own, swatch));
    return index < 0 ? undefined : index;
  });
  const cells = edited.cells.map((own, cell) => {
    const [old, next] = [before.parts.terrains[before.cells[cell]], after.parts.terrains[after.cells[cell]]];
    if (terrains[own].key !== old.key || isAlike(old, next)) return own;
    return (indices[after.cells[cell]] ??= terrains.push(withFreeKey(next, terrains)) - 1);
  });
  const lists = LISTS.map((name) => [
    name,
    merged<object>(edited.parts[name], before.parts[name], after.parts[name]),
  ]);
  return {
    shape,
    cells,
    parts: { ...edited.parts, terrains, ...(Object.fromEntries(lists) as Partial<LevelParts>) },
  };
}

/** `edited` without what `after` has dropped, and with what it has added. */
function merged<Item extends object>(
  edited: readonly Item[],
  before: readonly Item[],
  after: readonly Item[],
): Item[] {
  // A draft's fields may come back in another order.
  const textOf = (item: Item): string =>
    JSON.stringify(item, (_, value: unknown) =>
      typeof value === 'object' && value && !Array.isArray(value)
        ? Object.fromEntries(Object.entries(value).sort())
        : value,
    );
  const [old, next] = [before, after].map((items) => new Set(items.map(textOf)));
  return [
    ...edited.filter((item) => next.has(textOf(item)) || !old.has(textOf(item))),
    ...after.filter((item) => !old.has(textOf(item))),
  ];
}
