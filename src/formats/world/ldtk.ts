/** The levels of an LDtk project as the pieces of a world. */
import { isRecord, show } from '../../core/check.js';
import type { Point } from '../../geometry/point.js';
import type { LevelDraft } from '../draft.js';
import type { FilePlace } from '../error.js';
import type { ImportState } from '../import-state.js';
import { cellOfEntity, finest, gridLayerOf, ldtkDraft, paintLevel, wallChoices } from '../ldtk/level.js';
import type { LdtkEntity, LdtkLevel } from '../ldtk/project.js';
import type { LevelEntry, ProjectReader } from '../ldtk/read.js';
import { CellBudget, LIMITS } from '../limits.js';
import { wordsOf } from '../names.js';
import { listed } from '../printable.js';
import { chosenAmong, settle, spendOn, wholeBox, type Painted, type Piece, type Pieces } from './pieces.js';

export async function ldtkPieces(
  project: ProjectReader,
  level: string | readonly string[] | undefined,
  state: ImportState,
  file: FilePlace,
): Promise<Pieces> {
  const entries = chosenAmong(project.entries, level, file);
  if (entries.length === 0) throw file.error('the project has no levels');
  if (entries.length > LIMITS.files)
    throw file.tooLarge(`the world has over the limit of ${LIMITS.files} levels`);
  const [layerBudget, gridBudget] = [new CellBudget(), new CellBudget()];
  const sources: LdtkLevel[] = [];
  for (const entry of entries) sources.push(await project.readLevel(entry, layerBudget));
  const places = entries.map(({ name }) => file.at(`level ${show(name)}`));
  const own = sources.map((source, index) => gridLayerOf(source, state.walls, places[index]));
  // One level may have walls on a fine layer that is empty in another, and all need cells of one size.
  const { name: finestName } = finest(own);
  const painted = sources.map((source, index): Painted => {
    const layer = source.layers.find(({ name }) => name === finestName) ?? own[index];
    const draft = ldtkDraft(source, layer, places[index], state);
    spendOn(draft, 1, gridBudget);
    paintLevel(source, draft);
    const filled = source.layers.filter(({ values, tiles }) => tiles.length > 0 || values.some(Boolean));
    return {
      draft,
      layers: source.layers.map(({ name }) => name),
      filledLayers: filled.map(({ name }) => name),
      choices: () => wallChoices(source),
    };
  });
  const wallRule = settle(painted, 'ldtk', file);
  const drafts = painted.map(({ draft }) => draft);
  const positions = positionsOf(project.entries, drafts[0].level.layout.options.tileWidth);
  const pieces = drafts.map(({ level, place, closedEdges }, index): Piece => {
    const { x, y, z } = positions[project.entries.indexOf(entries[index])];
    const { name } = entries[index];
    return {
      name,
      level,
      place,
      pixel: { x, y },
      z,
      box: wholeBox(level),
      closedEdges,
      markers: level.markers,
      routes: level.routes,
    };
  });
  return { pieces, transitions: [], wallRule, ...linksAmong(sources, drafts, pieces) };
}

/**
 * Each level's pixel and floor. A linear layout saves no positions: its levels lie end to end. The worlds of a project
 * must not touch, so each one's floors begin above those of the one before.
 */
function positionsOf(entries: readonly LevelEntry[], cellSize: number): (Point & { z: number })[] {
  let top: number | undefined;
  return [...new Set(entries.map(({ world }) => world))].flatMap((world) => {
    const levels = entries.filter((entry) => entry.world === world);
    const depths = levels.map(({ fields }) => fields.worldDepth).sort((a, b) => a - b);
    const lift = top === undefined ? 0 : top + 1 - depths[0];
    top = depths[depths.length - 1] + lift;
    let end = 0;
    return levels.map(({ worldLayout, fields: { worldX, worldY, worldDepth, pxWid, pxHei } }) => {
      const [start, z] = [end, worldDepth + lift];
      if (worldLayout !== 'LinearHorizontal' && worldLayout !== 'LinearVertical')
        return { x: worldX, y: worldY, z };
      const isAcross = worldLayout === 'LinearHorizontal';
      end += cellSize * Math.ceil((isAcross ? pxWid : pxHei) / cellSize);
      return isAcross ? { x: start, y: 0, z } : { x: 0, y: start, z };
    });
  });
}

const CARRIER = /^(stair(s|case|way)?|ladder|elevator|lift|hatch|trapdoor|teleport(er)?|portal|warp)s?$/;
const DOORWAY = /^(door(way)?|gate(way)?|exit|entrance|entry|passage)s?$/;
const ARRIVAL = /^(spawn|start|arrival|landing|destination)s?$/;
const DESTINATION = /^(destination|dest|to|leadsto|goesto)$/;

/** The last word says what a thing is: a `PortalKey` is no portal. */
function isA(kind: RegExp, { name, tags }: LdtkEntity): boolean {
  return [name, ...tags].some((text) =>
    kind.test(
      wordsOf(text).findLast((word) => !/^(up|down|in|out|top|bottom|point|pad|.)$/.test(word)) ?? '',
    ),
  );
}

/** A reference may as well tie a lever to its door, or a door to its key or its other half. */
function leadsTo(from: LdtkEntity, field: string, to: LdtkEntity, isSameLevel: boolean): boolean {
  if (!isA(CARRIER, from) && !isA(DOORWAY, from)) return false;
  if (DESTINATION.test(wordsOf(field).join(''))) return true;
  return [CARRIER, DOORWAY, ARRIVAL].some((kind) => isA(kind, to)) && (isA(CARRIER, from) || !isSameLevel);
}

/** The references that are ways to go. Each leads the way that its arrow points. */
function linksAmong(
  sources: readonly LdtkLevel[],
  drafts: readonly LevelDraft[],
  pieces: readonly Piece[],
): Pick<Pieces, 'links' | 'notes'> {
  const all = sources.flatMap(({ layers }, index) =>
    layers.flatMap((layer) =>
      layer.entities.map((entity) => ({
        entity,
        piece: pieces[index],
        cell: cellOfEntity(entity, layer, drafts[index]),
      })),
    ),
  );
  const byIid = new Map(all.map((end) => [end.entity.iid, end]));
  const others = new Set<string>();
  const links = all.flatMap((from) =>
    Object.entries(from.entity.fields).flatMap(([field, value]) =>
      [value].flat().flatMap((reference) => {
        if (!isRecord(reference) || typeof reference.entityIid !== 'string') return [];
        const to = byIid.get(reference.entityIid);
        if (to && leadsTo(from.entity, field, to.entity, from.piece === to.piece))
          return [{ from, to, options: { name: from.entity.name, oneWay: true } }];
        if (to) others.add(`${from.entity.name}.${field}`);
        return [];
      }),
    ),
  );
  const notes =
    others.size > 0 ? [`references that are not taken as stairs: ${listed([...others].map(show))}`] : [];
  return { links, notes };
}
