/** The tile properties that say what entering a cell costs, and from where it can be entered. */
import { COMPASS, type Heading } from '../cells/geometry/lattice.js';
import { checkCost } from '../cells/map/terrain.js';
import { checkChoice, checkOptions, isRecord, show, unexpected } from '../core/check.js';
import type { LevelDraft } from './draft.js';
import type { FilePlace } from './error.js';
import { blocksBy, entriesOf, flagOf, wordsOf } from './names.js';
import type { CellContent, Properties } from './options.js';
import { canonical } from './table/table.js';

export interface StatedMovement {
  cost: number | undefined;
  /** By the side that the mover comes from; Infinity closes it. */
  readonly sides: Map<Heading, number>;
  /** The only directions of travel in which the cell can be entered. */
  oneWay: Heading[] | undefined;
  /** The sides by which it cannot be left. */
  readonly noExit: Heading[];
  /** The properties that say nothing that is understood here. */
  readonly unread: [name: string, value: unknown][];
}

/** All that one tile does on one layer, worked out once however often it is placed. */
export interface TileEffect {
  readonly content: CellContent;
  readonly brush: number;
  readonly movement: StatedMovement;
  /** To be told of each cell, if a property leaves it in doubt. */
  readonly inDoubt: ((cell: number) => void) | undefined;
}

const SYNONYMS = new Map(
  Object.entries({ up: 'north', top: 'north', down: 'south', bottom: 'south', left: 'west', right: 'east' }),
);

function headingOf(words: readonly string[]): Heading | undefined {
  const name = words.map((word) => SYNONYMS.get(word) ?? word).join('');
  return COMPASS.find((heading) => heading.replace('-', '') === name);
}

/** The directions in `left,up`, or in a list; undefined if any is not one of the grid's. */
function headingsIn(value: unknown, { grid }: LevelDraft): Heading[] | undefined {
  const items: unknown[] = [value].flat();
  const parts = items.flatMap((item) => String(isRecord(item) ? item.value : item).split(/[,;|]/));
  const headings = parts.flatMap((part): readonly (Heading | undefined)[] => {
    const words = wordsOf(part);
    if (words.join() === 'all') return grid.headings;
    const heading = headingOf(words);
    return heading || words.length < 2 ? [heading] : words.map((word) => headingOf([word]));
  });
  const known = headings.filter(
    (heading): heading is Heading => !!heading && grid.headings.includes(heading),
  );
  return known.length === headings.length ? known : undefined;
}

/** The sides that a step in this direction crosses: on a square grid, two for a diagonal. */
function sidesCrossed(heading: Heading, { grid }: LevelDraft): Heading[] {
  return grid.kind === 'square' ? (heading.split('-') as Heading[]) : [heading];
}

/** What the options say about a kind of tile. */
export interface Given {
  readonly cost: number | undefined;
  readonly noEntry: readonly Heading[];
  readonly noExit: readonly Heading[];
  /** Whether the `movement` option answered for it, and so has read its properties. */
  readonly isRead: boolean;
}

/** @param givenCost From the `costs` option, which comes before the `movement` option. */
export function givenFor(content: CellContent, givenCost: number | undefined, draft: LevelDraft): Given {
  const answer = draft.options.movement?.(content);
  if (answer === undefined) return { cost: givenCost, noEntry: [], noExit: [], isRead: false };
  const name = `What movement gave for tile ${content.value}`;
  checkOptions(name, answer, ['cost', 'noEntry', 'noExit']);
  const { headings } = draft.grid;
  const [noEntry, noExit] = (['noEntry', 'noExit'] as const).map((key) => {
    const { [key]: sides = [] } = answer;
    if (!Array.isArray(sides)) throw unexpected(`${name}: ${key}`, sides, 'an array of sides');
    for (const side of sides) checkChoice(`${name}: a side in ${key}`, side, headings);
    return headings.filter((heading) =>
      [heading, ...sidesCrossed(heading, draft)].some((side) => sides.includes(side)),
    );
  });
  const cost = answer.cost === undefined ? undefined : checkCost(`${name}: cost`, answer.cost);
  if (cost === Infinity || noEntry.length + noExit.length > 0) draft.rules.add('the movement option');
  return { cost: givenCost ?? cost, noEntry, noExit, isRead: true };
}

/** @param given Its cost replaces the cost property unread. */
export function movementOf(
  properties: Properties,
  given: Given | undefined,
  draft: LevelDraft,
  place: FilePlace,
): StatedMovement {
  const { cost: givenCost, noEntry = [], noExit = [] } = given ?? {};
  const sides = new Map(noEntry.map((side) => [side, Infinity]));
  const movement: StatedMovement = {
    cost: givenCost,
    sides,
    oneWay: undefined,
    noExit: [...noExit],
    unread: [],
  };
  const closedBy: string[] = [];
  const raise = (side: Heading, cost: number): unknown =>
    sides.set(side, Math.max(cost, sides.get(side) ?? 0));
  for (const [name, value] of entriesOf(properties)) {
    if (value === '' || value === undefined || value === null) continue;
    const words = wordsOf(name);
    const isGridEngine = words[0] === 'ge';
    const [subject, ...rest] = words.slice(isGridEngine ? 1 : 0);
    const side = headingOf(rest);
    const isScalar = typeof value !== 'object';
    const open = /^(enterfrom|exit(from|to))$/.test(words.join('')) ? headingsIn(value, draft) : undefined;
    if (subject === 'cost' && isScalar && (side || rest.length === 0)) {
      if (!side && givenCost !== undefined) continue;
      const stated = Number(canonical(value) || NaN);
      const cost = isGridEngine ? Math.max(1, stated) : stated;
      if (!(cost > 0))
        throw place.error(
          `${name} is ${show(value)}, but expected a number above 0; the costs option can replace it`,
        );
      if (side) raise(side, cost);
      else movement.cost = Math.max(cost, movement.cost ?? 0);
    } else if (/^collides?$/.test(subject) && side && flagOf(value) !== undefined) {
      if (!flagOf(value)) continue;
      raise(side, Infinity);
      closedBy.push(name);
    } else if (open) {
      for (const heading of draft.grid.headings) {
        if (open.includes(heading) || sidesCrossed(heading, draft).every((side) => open.includes(side)))
          continue;
        if (subject === 'enter') raise(heading, Infinity);
        else movement.noExit.push(heading);
        closedBy.push(name);
      }
    } else if (words.join('') === 'oneway' && !isRecord(value) && flagOf(value) !== true) {
      if (flagOf(value) === false) continue;
      movement.oneWay = headingsIn(value, draft);
      if (!movement.oneWay)
        throw place.error(
          `${name} is ${show(value)}, but expected directions among ${draft.grid.headings.join(', ')}`,
        );
      closedBy.push(name);
    } else if (!given?.isRead && blocksBy(name, value) === undefined) movement.unread.push([name, value]);
  }
  if (draft.walls.usual) {
    if (movement.cost === Infinity && givenCost === undefined) draft.rules.add('an infinite cost');
    for (const name of closedBy) draft.rules.add(`tile property ${show(name)}`);
  }
  return movement;
}

export function isDirected({ sides, oneWay, noExit }: StatedMovement): boolean {
  return sides.size > 0 || noExit.length > 0 || oneWay !== undefined;
}

/** A tile that states how it is crossed is not a wall just for its layer or its name. */
export function isCrossable(movement: StatedMovement): boolean {
  return isDirected(movement) || movement.cost !== undefined;
}

/** Applies all the tiles of each cell, by its number: a side costs the most that any layer asks for it. */
export function applyDirections(
  { grid, closedEdges }: LevelDraft,
  cells: ReadonlyMap<number, readonly StatedMovement[]>,
): void {
  const { headings, lattice } = grid;
  for (const [index, tiles] of cells) {
    const cell = lattice.pointOf(index);
    for (const side of headings) {
      if (!tiles.some(({ sides }) => sides.has(side))) continue;
      grid.setSideCost(cell, side, Math.max(...tiles.map(({ sides, cost }) => sides.get(side) ?? cost ?? 0)));
    }
    if (!tiles.some(({ oneWay }) => oneWay)) continue;
    grid.setOneWay(
      cell,
      headings.filter((heading) => tiles.every(({ oneWay }) => oneWay?.includes(heading) ?? true)),
    );
  }
  // A closed exit is a closed side of the next cell, and comes last so that no cost of that cell reopens it.
  for (const [index, tiles] of cells) {
    for (const side of tiles.flatMap(({ noExit }) => noExit)) {
      const next = grid.neighbour(lattice.pointOf(index), side);
      if (next) grid.setSideCost(next, headings[lattice.opposite(headings.indexOf(side))], Infinity);
      else closedEdges.push({ cell: lattice.pointOf(index), side, isWall: false });
    }
  }
}
