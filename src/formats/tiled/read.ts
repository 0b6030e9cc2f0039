import { show } from '../../core/check.js';
import type { FilePlace } from '../error.js';
import { CellBudget, checkCellCount, checkNesting } from '../limits.js';
import { FILE_OPTIONS, type FileContent, type FileOptions } from '../options.js';
import { joinPath, openSource, References, type Source } from '../source.js';
import { isXml, jsonOf, shaped, xmlOf } from '../syntax.js';
import { readClasses, type Classes } from './classes.js';
import { decodeCells } from './decode.js';
import {
  layerFields,
  mapFields,
  templateFields,
  tilesetFields,
  type TiledLayerFields,
  type MapFields,
  type ObjectFields,
  type TilesetEntry,
} from './fields.js';
import {
  unionOf,
  tileOf,
  tilesetOf,
  type TiledChunk,
  type TiledImage,
  type TiledImageLayer,
  type TiledLayer,
  type TiledMap,
  type TiledObject,
  type TiledObjectLayer,
  type TiledTile,
  type TiledTileLayer,
  type TiledTileset,
} from './map.js';
import { fieldsOf } from './xml.js';

/** Reads the raw layers of a Tiled map, in JSON or XML, without deciding what is a wall. */
export async function readTiledMap(content: FileContent, options: FileOptions = {}): Promise<TiledMap> {
  const source = openSource(content, options, [...FILE_OPTIONS, 'project']);
  return new TiledFiles(options).readMap(tiledDocument(source, 'map'), source.place);
}

/** A map, tileset or template in the shape of Tiled's JSON, whichever syntax it is in. */
export function tiledDocument(source: Source, kind: 'map' | 'tileset' | 'template'): unknown {
  if (!isXml(source)) return jsonOf(source);
  if (kind === 'map') checkDeclaredSize(source);
  const root = xmlOf(source);
  if (root.name === kind) return fieldsOf(root, source.place);
  throw source.place.error(`the root element is ${show(root.name)}, but expected a Tiled ${kind}`);
}

/** Parsing a large XML file takes seconds, so the size is taken from its opening tag first. */
function checkDeclaredSize({ text, place }: Source): void {
  const [tag = ''] = /<map\s[^>]*>/.exec(text.slice(0, 2 ** 12)) ?? [];
  const [width, height, infinite] = ['width', 'height', 'infinite'].map((name) =>
    Number(new RegExp(`\\s${name}="(\\d+)"`).exec(tag)?.[1] ?? 0),
  );
  if (!infinite) checkCellCount(width, height, place);
}

interface Template {
  readonly object: ObjectFields;
  readonly tilesets: readonly TiledTileset[];
}

/** What maps of one project have in common. */
interface Shared {
  readonly classes: Classes;
  readonly templates: Map<Source, Template>;
  readonly tilesets: Map<Source, Omit<TiledTileset, 'firstGid'>>;
}

/** Reads maps. A project, tileset or template that several of them use is loaded and parsed once. */
export class TiledFiles {
  readonly references: References;
  private readonly projects = new Map<string | undefined, Shared>();

  constructor(private readonly options: FileOptions) {
    this.references = new References(options.load);
  }

  async readMap(document: unknown, place: FilePlace): Promise<TiledMap> {
    const { references, projects } = this;
    const { project } = this.options;
    const fields = shaped(mapFields, document, place);
    const path = typeof project === 'function' ? await project(place.file) : project;
    const shared = projects.get(path) ?? {
      classes: await readClasses(path, references, place),
      templates: new Map(),
      tilesets: new Map(),
    };
    projects.set(path, shared);
    return new MapReader(fields, place, references, shared).read();
  }
}

class MapReader {
  private readonly tilesets: TiledTileset[] = [];
  private readonly tileLayers: TiledTileLayer[] = [];
  private readonly objectLayers: TiledObjectLayer[] = [];
  private readonly imageLayers: TiledImageLayer[] = [];
  private readonly budget = new CellBudget();

  constructor(
    private readonly fields: MapFields,
    private readonly place: FilePlace,
    private readonly references: References,
    private readonly shared: Shared,
  ) {}

  async read(): Promise<TiledMap> {
    const { fields, place, tilesets, tileLayers, objectLayers } = this;
    const { orientation, infinite, width, height } = fields;
    if (!infinite) checkCellCount(width, height, place);
    for (const [index, entry] of fields.tilesets.entries()) {
      tilesets.push(await this.readTileset(entry, place.at(`tileset ${index + 1}`)));
    }
    tilesets.sort((a, b) => a.firstGid - b.firstGid);
    await this.readLayers(fields.layers, undefined);
    const chunks = infinite ? tileLayers.flatMap((layer) => layer.chunks) : [];
    const bounds = chunks.length > 0 ? unionOf(chunks) : { x: 0, y: 0, width, height };
    checkCellCount(bounds.width, bounds.height, place);
    return {
      orientation,
      infinite,
      width,
      height,
      bounds,
      properties: this.shared.classes.resolve(fields.class, fields.properties),
      tilesets,
      tileLayers,
      objectLayers,
      imageLayers: this.imageLayers,
      renderOrder: fields.renderorder || 'right-down',
      backgroundColor: fields.backgroundcolor,
      tileWidth: fields.tilewidth,
      tileHeight: fields.tileheight,
      staggerAxis: fields.staggeraxis,
      staggerIndex: fields.staggerindex,
      hexSideLength: fields.hexsidelength,
      skew: { x: fields.skewx, y: fields.skewy },
    };
  }

  private async readTileset(entry: TilesetEntry, place: FilePlace): Promise<TiledTileset> {
    if (entry.source === undefined)
      return { ...tilesetFrom(entry, place, this.shared.classes), firstGid: entry.firstgid };
    const source = await this.references.open('tileset', entry.source, place);
    const tileset =
      this.shared.tilesets.get(source) ??
      tilesetFrom(tiledDocument(source, 'tileset'), source.place, this.shared.classes);
    this.shared.tilesets.set(source, tileset);
    return { ...tileset, firstGid: entry.firstgid };
  }

  private async readLayers(layers: unknown[], group: TiledLayer | undefined): Promise<void> {
    const groups = group ? [...group.groups, group.name] : [];
    checkNesting(groups.length, this.place);
    for (const [index, document] of layers.entries()) {
      const position = `layer ${index + 1}${group ? ` of ${show(group.path)}` : ''}`;
      const fields = shaped(layerFields, document, this.place.at(position));
      const layer: TiledLayer = {
        name: fields.name,
        groups,
        path: [...groups, fields.name].join('/'),
        className: fields.class,
        visible: fields.visible && (group?.visible ?? true),
        order: this.tileLayers.length + this.objectLayers.length + this.imageLayers.length,
        opacity: fields.opacity * (group?.opacity ?? 1),
        tints: [...(group?.tints ?? []), fields.tintcolor].filter(Boolean),
        offset: { x: fields.offsetx + (group?.offset.x ?? 0), y: fields.offsety + (group?.offset.y ?? 0) },
        properties: { ...group?.properties, ...this.shared.classes.resolve(fields.class, fields.properties) },
      };
      const place = this.place.at(`layer ${show(layer.path)}`);
      if (fields.type === 'group') await this.readLayers(fields.layers, layer);
      else if (fields.type === 'tilelayer')
        this.tileLayers.push({ ...layer, chunks: this.readChunks(fields, place) });
      else if (fields.type === 'objectgroup') {
        const objects: TiledObject[] = [];
        for (const object of fields.objects) objects.push(await this.readObject(object, place));
        this.objectLayers.push({ ...layer, objects, isTopDown: fields.draworder !== 'index' });
      } else if (fields.type === 'imagelayer')
        this.imageLayers.push({ ...layer, image: imageOf(fields, place) });
      else {
        throw place.error(
          `type is ${show(fields.type)}, but expected tilelayer, objectgroup, imagelayer or group`,
        );
      }
    }
  }

  private readChunks(layer: TiledLayerFields, place: FilePlace): TiledChunk[] {
    const { data = [], width = this.fields.width, height = this.fields.height } = layer;
    const isBlank = (typeof data === 'string' ? data.trim() : data).length === 0;
    const chunks =
      layer.chunks ?? (this.fields.infinite && isBlank ? [] : [{ x: 0, y: 0, width, height, data }]);
    if (!this.fields.infinite && (width !== this.fields.width || height !== this.fields.height)) {
      checkCellCount(width, height, place);
      throw place.error(
        `it is ${width}x${height} cells, but the map is ${this.fields.width}x${this.fields.height}`,
      );
    }
    for (const chunk of chunks) this.budget.spend(chunk.width, chunk.height, place);
    return chunks.map(({ data, ...box }) => {
      const within = layer.chunks ? place.at(`chunk at (${box.x}, ${box.y})`) : place;
      return { ...box, gids: decodeCells(data, layer, box, within) };
    });
  }

  private async readObject(fields: ObjectFields, place: FilePlace): Promise<TiledObject> {
    if (fields.template === undefined) return objectFrom(fields, this.tilesets, this.shared.classes);
    const user = place.at(`object ${fields.id ?? 0}`);
    const source = await this.references.open('template', fields.template, user);
    let template = this.shared.templates.get(source);
    if (template === undefined) {
      const { object, tileset } = shaped(templateFields, tiledDocument(source, 'template'), source.place);
      template = { object, tilesets: tileset ? [await this.readTileset(tileset, source.place)] : [] };
      this.shared.templates.set(source, template);
    }
    const properties = [...template.object.properties, ...fields.properties];
    const tilesets = fields.gid ? this.tilesets : template.tilesets;
    return objectFrom({ ...template.object, ...fields, properties }, tilesets, this.shared.classes);
  }
}

function imageOf(
  { image, transparentcolor }: { image: string; transparentcolor: string },
  place: FilePlace,
): TiledImage | undefined {
  return image === '' ? undefined : { path: joinPath(place.file, image), transparentColor: transparentcolor };
}

function tilesetFrom(document: unknown, place: FilePlace, classes: Classes): Omit<TiledTileset, 'firstGid'> {
  const fields = shaped(tilesetFields, document, place);
  const { name, tilewidth: width, tileheight: height } = fields;
  const tiles = new Map<number, TiledTile>();
  const listed = new Set(fields.tiles.map(({ id }) => id));
  // Before Tiled 1.2, a tile may have properties and no other entry.
  const bare: typeof fields.tiles = Object.keys(fields.tileproperties).map((id) => ({
    id: Number(id),
    image: '',
    transparentcolor: '',
    x: 0,
    y: 0,
    properties: [],
  }));
  for (const tile of [...fields.tiles, ...bare.filter(({ id }) => !listed.has(id))]) {
    const className = tile.type || tile.class || '';
    const list = fields.tileproperties[tile.id] ?? tile.properties;
    const image = imageOf(tile, place);
    tiles.set(tile.id, {
      className,
      image: image && { ...image, x: tile.x, y: tile.y },
      width: tile.width ?? tile.imagewidth ?? width,
      height: tile.height ?? tile.imageheight ?? height,
      properties: classes.resolve(className, list),
      ownProperties: classes.valuesOf(list),
      shapes: tile.objectgroup?.objects.map((shape) => objectFrom(shape, [], classes)) ?? [],
    });
  }
  return {
    name,
    tileWidth: width,
    tileHeight: height,
    image: imageOf(fields, place),
    margin: fields.margin,
    spacing: fields.spacing,
    tileOffset: fields.tileoffset,
    objectAlignment: fields.objectalignment,
    fitsGrid: fields.tilerendersize === 'grid',
    keepsAspect: fields.fillmode === 'preserve-aspect-fit',
    tiles,
  };
}

const SHAPES = ['polygon', 'polyline', 'point', 'ellipse', 'capsule', 'text'] as const;

function objectFrom(fields: ObjectFields, tilesets: readonly TiledTileset[], classes: Classes): TiledObject {
  const { id = 0, name = '', x = 0, y = 0, rotation = 0, gid = 0, visible = true, template } = fields;
  const tileset = gid === 0 ? undefined : tilesetOf(tilesets, gid);
  const tile = tileOf(tileset, gid);
  const className = fields.type || fields.class || tile?.className || '';
  return {
    id,
    name,
    x,
    y,
    rotation,
    visible,
    gid,
    tileset,
    template,
    className,
    shape: gid === 0 ? (SHAPES.find((shape) => fields[shape]) ?? 'rectangle') : 'tile',
    width: fields.width || tile?.width || tileset?.tileWidth || 0,
    height: fields.height || tile?.height || tileset?.tileHeight || 0,
    points: fields.polygon ?? fields.polyline ?? [],
    properties: {
      ...classes.defaultsOf(className),
      ...tile?.ownProperties,
      ...classes.valuesOf(fields.properties),
    },
  };
}
