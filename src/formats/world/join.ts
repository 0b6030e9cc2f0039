import { World } from '../../world/map/world.js';
import { nameOfFile } from '../draft.js';
import type { FilePlace } from '../error.js';
import type { LevelFormat } from '../options.js';
import { listed } from '../printable.js';
import type { LoadedWorld } from './loaded.js';
import type { Transition } from './options.js';
import type { Piece, Pieces } from './pieces.js';
import { placeAll } from './placing.js';
import { stitch } from './seams.js';
import { Sheet } from './sheet.js';
import { crossingsOf, linksAcross } from './transitions.js';

/** Pastes the pieces into a world, with their links. */
export function join(
  { pieces, links, transitions, wallRule, notes }: Pieces,
  given: readonly Transition[],
  format: LevelFormat,
  file: FilePlace,
): LoadedWorld {
  const { layout, offsets, notes: moved } = placeAll(pieces, file);
  const styles = new Map(pieces.flatMap(({ level }) => [...level.terrains]));
  const sheets = pieces.map((piece, index) =>
    piece.place.blame(() => new Sheet(piece, offsets[index], styles)),
  );
  const byPiece = new Map(sheets.map((sheet) => [sheet.piece, sheet]));
  const sheetOf = (piece: Piece): Sheet => byPiece.get(piece) as Sheet;
  const overlaps = stitch(sheets);
  const steps = linksAcross(
    [
      ...transitions.map(({ piece, cell, to }) => ({
        cell: sheetOf(piece).toWorld(cell),
        from: sheetOf(piece),
        to: sheetOf(to),
      })),
      ...crossingsOf(given, sheets, file),
    ],
    sheets,
  );
  const world = new World();
  for (const { piece, grid, area } of sheets) piece.place.blame(() => world.paste(grid, area));
  for (const { from, to, ...options } of steps) world.addLink(from, to, options);
  for (const { from, to, options } of links) {
    const [a, b] = [from, to].map(({ piece, cell }) => sheetOf(piece).toWorld(cell));
    from.piece.place.blame(() => world.addLink(a, b, options));
  }
  return {
    name: nameOfFile(file.file),
    world,
    levels: sheets.map(({ piece: { name, charLayer, level }, area, offset, neighbours }) => ({
      name,
      ...area,
      charLayer,
      offset,
      neighbours: neighbours.map(({ piece }) => piece.name),
      level,
    })),
    markers: sheets.flatMap((sheet) =>
      sheet.piece.markers.map((marker) => ({ ...marker, ...sheet.toWorld(marker), level: sheet.piece.name })),
    ),
    routes: sheets.flatMap((sheet) =>
      sheet.piece.routes.map((route) => ({
        ...route,
        points: route.points.map((cell) => sheet.toWorld(cell)),
        level: sheet.piece.name,
      })),
    ),
    layout,
    diagonals: pieces[0].level.diagonals,
    source: {
      format,
      file: file.file,
      wallRule,
      notes: [...notes, ...moved, ...overlaps, ...notesOf(pieces)],
      levels: pieces.map(({ name }) => name),
    },
  };
}

/** Each of the levels' notes once, with the levels that have it unless all do. */
function notesOf(pieces: readonly Piece[]): string[] {
  const owners = new Map<string, string[]>();
  for (const { name, level } of pieces) {
    for (const note of level.source?.notes ?? []) owners.set(note, [...(owners.get(note) ?? []), name]);
  }
  return Array.from(owners, ([note, names]) =>
    names.length === pieces.length ? note : `${note} (in ${listed(names, 5)})`,
  );
}
