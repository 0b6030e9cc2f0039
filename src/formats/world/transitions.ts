/**
 * In grid-engine, whoever steps to a transition's cell lands on its other floor, and only that floor can block the step.
 * So the cell is closed on the first floor, and a link leads from each of the four cells beside it to the cell on the
 * other. Each link costs what the step would.
 */
import { show } from '../../core/check.js';
import type { Point } from '../../geometry/point.js';
import type { WorldLink } from '../../world/map/links.js';
import type { FilePlace } from '../error.js';
import { stepFrom } from '../positions.js';
import { floorIndex } from '../tiled/floors.js';
import type { Transition } from './options.js';
import type { Sheet } from './sheet.js';

/** A transition at a cell of the world, between two sheets that have that cell. */
export interface Crossing {
  readonly cell: Point;
  readonly from: Sheet;
  readonly to: Sheet;
}

/** The sheet that is pasted last at a cell, which has absorbed the others. */
function topAt(sheets: readonly Sheet[], cell: Point, z: number): Sheet | undefined {
  return sheets.findLast(({ area, grid }) => area.z === z && grid.contains(cell));
}

export function crossingsOf(
  transitions: readonly Transition[],
  sheets: readonly Sheet[],
  file: FilePlace,
): Crossing[] {
  const floors = [
    ...new Map(sheets.flatMap(({ piece: { charLayer, z } }) => (charLayer ? [[charLayer, z]] : []))),
  ];
  const names = floors.map(([name]) => name);
  return transitions.map(({ position: { x, y }, fromLayer, toLayer }) => {
    const place = file.at(`the transition at (${x}, ${y})`);
    const [from, to] = [fromLayer, toLayer].map((name) => {
      const [, z] = floors[floorIndex(names, name, place)];
      const sheet = topAt(sheets, { x, y }, z);
      if (sheet) return sheet;
      throw place.error(`no map has that cell on the floor ${show(name)}`);
    });
    return { cell: { x, y }, from, to };
  });
}

/** Closes the cells, and gives the links. Of several crossings for one cell and floor, the last holds. */
export function linksAcross(all: readonly Crossing[], sheets: readonly Sheet[]): WorldLink[] {
  const latest = new Map(all.map((one) => [`${one.cell.x} ${one.cell.y} ${one.from.area.z}`, one]));
  const crossings = [...latest.values()].filter(({ from, to }) => from.area.z !== to.area.z);
  const links = crossings.flatMap(({ cell, from, to }) =>
    (['east', 'south', 'west', 'north'] as const).flatMap((side): WorldLink[] => {
      const beside = stepFrom(cell, side);
      const cost = (topAt(sheets, cell, to.area.z) ?? to).entryCost(cell, side);
      if (cost === Infinity || from.holdersOf(beside).length === 0) return [];
      const ends = { from: { ...beside, z: from.area.z }, to: { ...cell, z: to.area.z } };
      return [{ ...ends, cost, oneWay: true, name: 'transition' }];
    }),
  );
  for (const { cell, from } of crossings) for (const holder of from.holdersOf(cell)) holder.narrow(cell, []);
  return links;
}
