/** A map holds only the members of a class that were set. The defaults are in the Tiled project. */
import { isRecord } from '../../core/check.js';
import type { FilePlace } from '../error.js';
import { checkNesting } from '../limits.js';
import type { Properties } from '../options.js';
import type { References, Source } from '../source.js';
import { isXml, jsonOf, shaped, xmlOf } from '../syntax.js';
import { objectTypesFields, projectFields, type PropertyFields } from './fields.js';
import { childrenOf, propertiesOf } from './xml.js';

export class Classes {
  private readonly defaults = new Map<string, Properties>();

  constructor(
    private readonly members: ReadonlyMap<string, readonly PropertyFields[]>,
    private readonly place: FilePlace,
  ) {}

  defaultsOf(className: string, depth = 0): Properties {
    checkNesting(depth, this.place);
    const defaults =
      this.defaults.get(className) ?? this.valuesOf(this.members.get(className) ?? [], depth + 1);
    this.defaults.set(className, defaults);
    return defaults;
  }

  /** Properties by name. One whose value is of a class gets the members that it leaves out. */
  valuesOf(list: readonly PropertyFields[], depth = 0): Properties {
    return Object.fromEntries(
      list.map(({ name, value, propertytype }) => [
        name,
        propertytype && isRecord(value) ? merged(this.defaultsOf(propertytype, depth), value) : value,
      ]),
    );
  }

  /** The properties of something of this class. */
  resolve(className: string, list: readonly PropertyFields[]): Properties {
    return { ...this.defaultsOf(className), ...this.valuesOf(list) };
  }
}

function merged(defaults: Properties, set: Properties): Properties {
  const members = Object.entries(set).map(([name, value]) => {
    const inner = defaults[name];
    return [name, isRecord(inner) && isRecord(value) ? merged(inner, value) : value];
  });
  return { ...defaults, ...Object.fromEntries(members) };
}

/** The classes of the project at this path; none without one. */
export async function readClasses(
  path: string | undefined,
  references: References,
  map: FilePlace,
): Promise<Classes> {
  const members = new Map<string, PropertyFields[]>();
  if (path === undefined) return new Classes(members, map);
  const source = await references.openPath('project', path, map);
  const { objectTypesFile, propertyTypes } = shaped(projectFields, jsonOf(source), source.place);
  if (objectTypesFile !== '') {
    const types = await references.open('object types', objectTypesFile, source.place);
    for (const { name, properties } of shaped(objectTypesFields, objectTypesIn(types), types.place))
      members.set(name, properties);
  }
  for (const type of propertyTypes) {
    const list = type.members?.map((member) => ({ propertytype: member.propertyType, ...member }));
    if (list) members.set(type.name, list);
  }
  return new Classes(members, source.place);
}

function objectTypesIn(source: Source): unknown {
  if (!isXml(source)) return jsonOf(source);
  return childrenOf(xmlOf(source)).map((type) => ({
    name: type.attributes.name,
    properties: propertiesOf(type, source.place, 0),
  }));
}
