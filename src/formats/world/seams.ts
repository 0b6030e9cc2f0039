/** Makes the sheets of a world agree where they touch or overlap. */
import { COMPASS, type Heading } from '../../cells/geometry/lattice.js';
import { show } from '../../core/check.js';
import type { Point } from '../../geometry/point.js';
import { stepFrom } from '../positions.js';
import { listed } from '../printable.js';
import { overlapOf, type Sheet } from './sheet.js';

/** Finds each sheet's neighbours, and settles the cells that they share. Gives notes. */
export function stitch(sheets: readonly Sheet[]): string[] {
  const overlaps: string[] = [];
  sheets.forEach((sheet, index) => {
    const { area, neighbours, piece } = sheet;
    const beneath: Sheet[] = [];
    for (const other of sheets.slice(0, index)) {
      const { width, height } = overlapOf(area, other.area);
      if (other.area.z !== area.z || width < 0 || height < 0) continue;
      neighbours.push(other);
      other.neighbours.push(sheet);
      // One that covers this sheet whole has absorbed all before it already.
      if (width === area.width && height === area.height) beneath.length = 0;
      if (width > 0 && height > 0) beneath.push(other);
    }
    for (const other of beneath) sheet.absorb(other);
    overlaps.push(...beneath.map((other) => `${show(other.piece.name)} with ${show(piece.name)}`));
  });
  sheets.forEach(copyRules);
  return overlaps.length > 0 ? [`levels overlap, and a wall in either blocks: ${listed(overlaps)}`] : [];
}

/** Gives a level's rules to every sheet that has their cells. */
function copyRules(sheet: Sheet): void {
  const { level, closedEdges } = sheet.piece;
  const { oneWayCells, sideCosts, wallsBetween } = level.grid;
  for (const { at, headings } of oneWayCells) {
    const cell = sheet.toWorld(at);
    for (const holder of sheet.holdersOf(cell)) holder.narrow(cell, headings);
  }
  for (const { at, side, cost } of sideCosts) raiseSide(sheet, sheet.toWorld(at), side, cost);
  for (const [a, b] of wallsBetween) {
    const side = a.y === b.y ? (a.x < b.x ? 'east' : 'west') : a.y < b.y ? 'south' : 'north';
    buildWall(sheet, sheet.toWorld(a), side);
  }
  for (const { cell, side, isWall } of closedEdges) {
    if (isWall) buildWall(sheet, sheet.toWorld(cell), side);
    else closeExit(sheet, sheet.toWorld(cell), side);
  }
}

function raiseSide(sheet: Sheet, cell: Point, side: Heading, cost: number): void {
  for (const holder of sheet.holdersOf(cell)) holder.raiseSide(cell, side, cost);
}

function closeExit(sheet: Sheet, cell: Point, side: Heading): void {
  raiseSide(sheet, stepFrom(cell, side), turned(side, 4), Infinity);
}

/** No grid can hold a thin wall along its own edge, so on a seam the steps across it are closed in its place. */
function buildWall(sheet: Sheet, cell: Point, side: Heading): void {
  const next = stepFrom(cell, side);
  const [near, far] = [sheet.holdersOf(cell), sheet.holdersOf(next)];
  if (near.length === 0 || far.length === 0) return;
  if (near.length === far.length && near.every((holder) => far.includes(holder))) {
    for (const { grid } of near) grid.setWallBetween(cell, next);
    return;
  }
  for (const [from, way] of [
    [cell, side],
    [next, turned(side, 4)],
  ] as const) {
    for (const heading of [-1, 0, 1].map((eighths) => turned(way, eighths))) {
      closeExit(sheet, from, heading);
      raiseSide(sheet, from, heading, Infinity);
    }
  }
}

function turned(heading: Heading, eighths: number): Heading {
  return COMPASS[(COMPASS.indexOf(heading) + eighths + COMPASS.length) % COMPASS.length];
}
