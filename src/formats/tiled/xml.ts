/** Restates Tiled's XML in the shape of its JSON, so that one reader serves both. */
import { XmlElement } from '@rgrove/parse-xml';
import type { FilePlace } from '../error.js';
import { checkNesting } from '../limits.js';
import type { JsonObject } from '../syntax.js';
import type { PropertyFields } from './fields.js';

const NUMBERS =
  /^(x|y|id|gid|firstgid|rotation|hexsidelength|opacity|margin|spacing|(tile)?(width|height)|(offset|skew)[xy])$/;
const LAYER_TYPES = new Map([
  ['layer', 'tilelayer'],
  ['objectgroup', 'objectgroup'],
  ['imagelayer', 'imagelayer'],
  ['group', 'group'],
]);

/** Text that is not a number is kept, for the reader to refuse by name. */
function numeric(text: string): number | string {
  return text.trim() === '' || Number.isNaN(Number(text)) ? text : Number(text);
}

export function childrenOf(element: XmlElement): XmlElement[] {
  return element.children.filter((child) => child instanceof XmlElement);
}

function append(fields: JsonObject, key: string, item: unknown): void {
  const list = fields[key];
  if (Array.isArray(list)) list.push(item);
  else fields[key] = [item];
}

export function fieldsOf(element: XmlElement, place: FilePlace, depth = 0): JsonObject {
  checkNesting(depth - 2, place);
  const fields: JsonObject = {};
  for (const [key, text] of Object.entries(element.attributes)) {
    if (key === 'visible' || key === 'infinite') fields[key] = text !== '0' && text !== 'false';
    else fields[key] = NUMBERS.test(key) ? numeric(text) : text;
  }
  for (const child of childrenOf(element)) {
    const { name, attributes } = child;
    const inner = (): JsonObject => fieldsOf(child, place, depth + 1);
    if (name === 'properties') fields.properties = propertiesOf(child, place, depth + 1);
    else if (name === 'data') Object.assign(fields, dataOf(child));
    else if (name === 'objectgroup' && element.name === 'tile') fields.objectgroup = inner();
    else if (LAYER_TYPES.has(name)) append(fields, 'layers', { ...inner(), type: LAYER_TYPES.get(name) });
    else if (element.name === 'template' || name === 'tileoffset') fields[name] = inner();
    else if (name === 'tileset' || name === 'tile' || name === 'object') append(fields, `${name}s`, inner());
    else if (name === 'polygon' || name === 'polyline') fields[name] = pointsOf(attributes.points ?? '');
    else if (name === 'image') {
      const { source, trans, width, height } = inner();
      Object.assign(fields, {
        image: source,
        transparentcolor: trans,
        imagewidth: width,
        imageheight: height,
      });
    } else if (['point', 'ellipse', 'capsule', 'text'].includes(name)) fields[name] = true;
  }
  return fields;
}

function pointsOf(text: string): JsonObject[] {
  return (text.match(/\S+/g) ?? []).map((pair) => {
    const [x, y] = pair.split(',').map(numeric);
    return { x, y };
  });
}

function dataOf(data: XmlElement): JsonObject {
  const { encoding, compression } = data.attributes;
  const cellsOf = (element: XmlElement): unknown =>
    encoding ? element.text : childrenOf(element).map((tile) => numeric(tile.attributes.gid ?? '0'));
  const chunks = childrenOf(data)
    .filter(({ name }) => name === 'chunk')
    .map((chunk) => ({
      ...Object.fromEntries(Object.entries(chunk.attributes).map(([key, text]) => [key, numeric(text)])),
      data: cellsOf(chunk),
    }));
  return { encoding, compression, ...(chunks.length > 0 ? { chunks } : { data: cellsOf(data) }) };
}

/** The `<property>` children of an element. */
export function propertiesOf(list: XmlElement, place: FilePlace, depth: number): PropertyFields[] {
  return childrenOf(list).map((item) => {
    const { name = '', propertytype } = item.attributes;
    return { name, propertytype, value: valueOf(item, place, depth) };
  });
}

function valueOf(property: XmlElement, place: FilePlace, depth: number): unknown {
  checkNesting(depth - 2, place);
  const { type, value = property.attributes.default ?? property.text } = property.attributes;
  const children = childrenOf(property);
  if (type === 'class') {
    const members = children.length > 0 ? propertiesOf(children[0], place, depth + 1) : [];
    return Object.fromEntries(members.map(({ name, value }) => [name, value]));
  }
  if (type === 'list') return children.map((item) => valueOf(item, place, depth + 1));
  if (type === 'bool') return /^(true|1)$/i.test(value);
  return type === 'int' || type === 'float' || type === 'object' ? numeric(value) : value;
}
