import { isRecord, show } from '../../core/check.js';
import type { FilePlace } from '../error.js';
import { CellBudget } from '../limits.js';
import { fold } from '../names.js';
import { FILE_OPTIONS, type FileContent, type FileOptions } from '../options.js';
import { openSource, References } from '../source.js';
import { jsonOf, shaped } from '../syntax.js';
import { decodeCells } from '../tiled/decode.js';
import {
  layerFields,
  levelFields,
  projectFields,
  type LdtkLayerFields,
  type LevelFields,
  type ProjectFields,
} from './fields.js';
import type { LdtkEntity, LdtkLayer, LdtkLevel, LdtkProject, LdtkTile } from './project.js';

/** Reads the raw layers of every level of an LDtk project, or of a lone `.ldtkl` file. */
export async function readLdtkProject(content: FileContent, options: FileOptions = {}): Promise<LdtkProject> {
  const source = openSource(content, options, FILE_OPTIONS);
  const project = new ProjectReader(jsonOf(source), source.place, new References(options.load));
  const levels: LdtkLevel[] = [];
  for (const entry of project.entries) levels.push(await project.readLevel(entry));
  return { version: project.version, levels };
}

/** @internal A level whose layers have not been read yet. */
export interface LevelEntry {
  /** With its world in front, if the project has several. */
  readonly name: string;
  readonly fields: LevelFields;
  readonly world: string | undefined;
  readonly worldLayout: string | undefined;
}

/** @internal Reads levels one at a time, so that opening one does not need the files of the others. */
export class ProjectReader {
  readonly version: string;
  readonly entries: readonly LevelEntry[];
  private readonly definitions: ProjectFields['defs'];

  constructor(
    document: unknown,
    private readonly place: FilePlace,
    private readonly references: References,
  ) {
    const isLoneLevel = isRecord(document) && 'layerInstances' in document;
    const project = shaped(projectFields, isLoneLevel ? { levels: [document] } : document, place);
    this.version = project.jsonVersion;
    this.definitions = project.defs;
    this.entries = [{ ...project, identifier: undefined }, ...project.worlds].flatMap((world) =>
      world.levels.map((fields) => ({
        name: world.identifier === undefined ? fields.identifier : `${world.identifier}/${fields.identifier}`,
        fields,
        world: world.identifier,
        worldLayout: world.worldLayout ?? undefined,
      })),
    );
  }

  /** The level that the `level` option names; by default the first. */
  entryNamed(wanted: string | undefined): LevelEntry {
    const { entries, place } = this;
    if (entries.length === 0) throw place.error('the project has no levels');
    if (wanted === undefined) return entries[0];
    const entry = entries.find(({ name, fields }) =>
      [name, fields.identifier].some((other) => fold(other) === fold(wanted)),
    );
    if (entry) return entry;
    throw place.unknownLevel(
      wanted,
      entries.map(({ name }) => name),
    );
  }

  /** A level's layers, unchecked, and where they stand: in the project, or in a file of their own. */
  async layersOf(fields: LevelFields): Promise<{ instances: unknown[]; place: FilePlace }> {
    let place = this.place.at(`level ${show(fields.identifier)}`);
    let instances = fields.layerInstances;
    if (!instances && fields.externalRelPath) {
      const source = await this.references.open('level', fields.externalRelPath, place);
      place = source.place;
      instances = shaped(levelFields, jsonOf(source), place).layerInstances;
    }
    if (!instances) throw place.error('layerInstances is missing');
    return { instances, place };
  }

  async readLevel({ fields, world, worldLayout }: LevelEntry, budget = new CellBudget()): Promise<LdtkLevel> {
    const { instances, place } = await this.layersOf(fields);
    const layers = instances.map((document, index) => {
      const layer = shaped(layerFields, document, place.at(`layer ${index + 1}`));
      return this.readLayer(layer, budget, place.at(`layer ${show(layer.__identifier)}`));
    });
    return {
      name: fields.identifier,
      world,
      worldLayout,
      worldPosition: { x: fields.worldX, y: fields.worldY },
      worldDepth: fields.worldDepth,
      width: fields.pxWid,
      height: fields.pxHei,
      neighbours: fields.__neighbours.map(({ dir }) => dir),
      layers,
    };
  }

  private readLayer(fields: LdtkLayerFields, budget: CellBudget, place: FilePlace): LdtkLayer {
    budget.spend(fields.__cWid, fields.__cHei, place);
    const { intGridValues: legend = [], intGridValuesGroups: groups = [] } =
      this.definitions.layers.find(({ uid }) => uid === fields.layerDefUid) ?? {};
    return {
      name: fields.__identifier,
      type: fields.__type,
      width: fields.__cWid,
      height: fields.__cHei,
      gridSize: fields.__gridSize,
      offset: { x: fields.__pxTotalOffsetX, y: fields.__pxTotalOffsetY },
      values: fields.__type === 'IntGrid' ? valuesOf(fields, place) : new Uint32Array(0),
      legend: new Map(
        legend.map(({ value, identifier, color, groupUid }, index) => [
          value ?? index + 1,
          {
            name: identifier ?? undefined,
            color: color ?? undefined,
            group: groups.find(({ uid }) => uid === groupUid)?.identifier ?? undefined,
          },
        ]),
      ),
      tiles: this.tilesOf(fields),
      entities: this.entitiesOf(fields),
    };
  }

  private tilesOf(fields: LdtkLayerFields): LdtkTile[] {
    const tags = new Map<number, string[]>();
    const tileset = this.definitions.tilesets.find(({ uid }) => uid === fields.__tilesetDefUid);
    for (const { enumValueId, tileIds } of tileset?.enumTags ?? []) {
      for (const id of tileIds) tags.set(id, [...(tags.get(id) ?? []), enumValueId]);
    }
    const data = new Map(tileset?.customData.map(({ tileId, data }) => [tileId, data]));
    return [...fields.gridTiles, ...fields.autoLayerTiles].map(({ px: [x, y], t: id }) => ({
      x,
      y,
      id,
      tags: tags.get(id) ?? [],
      data: data.get(id) ?? '',
    }));
  }

  /** Old files keep an entity's size and pivot only in its definition. */
  private entitiesOf(fields: LdtkLayerFields): LdtkEntity[] {
    return fields.entityInstances.map((entity) => {
      const definition = this.definitions.entities.find(({ uid }) => uid === entity.defUid);
      const [x, y] = entity.__pivot ?? [definition?.pivotX ?? 0, definition?.pivotY ?? 0];
      return {
        iid: entity.iid,
        name: entity.__identifier,
        tags: entity.__tags,
        x: entity.px[0],
        y: entity.px[1],
        width: entity.width ?? definition?.width ?? fields.__gridSize,
        height: entity.height ?? definition?.height ?? fields.__gridSize,
        pivot: { x, y },
        fields: Object.fromEntries(entity.fieldInstances.map((field) => [field.__identifier, field.__value])),
      };
    });
  }
}

function valuesOf(
  { __cWid: width, __cHei: height, intGridCsv, intGrid }: LdtkLayerFields,
  place: FilePlace,
): Uint32Array {
  if (intGridCsv || !intGrid) return decodeCells(intGridCsv ?? [], {}, { width, height }, place);
  const values = new Uint32Array(width * height);
  for (const { coordId, v } of intGrid) {
    if (coordId >= values.length)
      throw place.error(`coordId is ${coordId}, but there are only ${values.length} cells`);
    values[coordId] = v + 1;
  }
  return values;
}
