import type { Link } from '../../cells/map/passages.js';
import { isRecord, show } from '../../core/check.js';
import type { Agent } from '../agent.js';
import { Journey } from '../model/journey.js';
import { ownLink } from '../surfaces/same-link.js';
import type { Fields, Json } from './format.js';
import { BLANKS, MAKERS } from './kinds.js';

/** What the references in a snapshot lead to. */
export interface Referents<Data> {
  readonly names: ReadonlyMap<string, object>;
  /** A removed one for an id that is not in the snapshot. */
  agentOf(id: number): Agent<Data>;
  links(): readonly Link[];
}

/** Turns what a `Writer` wrote back into state. */
export class Reader<Data> {
  private readonly made = new Map<number, unknown>();

  constructor(
    private readonly shared: readonly Json[],
    private readonly referents: Referents<Data>,
  ) {}

  read(json: Json): unknown {
    if (Array.isArray(json)) return json.map((item) => this.read(item));
    if (!isRecord(json)) return json;
    const { referents } = this;
    const kind = json.$ as string | undefined;
    if (kind === undefined) return this.fill({}, json);
    if (kind === 'undefined') return undefined;
    if (kind === 'number') return Number(json.text);
    if (kind === 'Set') return new Set(this.read(json.items) as unknown[]);
    if (kind === 'Map') return new Map(this.read(json.items) as [unknown, unknown][]);
    if (kind === 'agent') return referents.agentOf(json.id as number);
    if (kind === 'body') return referents.agentOf(json.id as number).body;
    if (kind === 'journey')
      return referents.agentOf(json.id as number).orders?.states[json.index as number] ?? new Journey({});
    if (kind === 'shared') return this.sharedAt(json.index as number);
    if (kind === 'link') return ownLink(referents.links(), this.fill({}, json) as Link);
    if (kind === 'registered') return this.registered(json.name as string);
    if (kind === 'made') return MAKERS[json.name as string](...(this.read(json.args) as never[]));
    return this.fill(BLANKS[kind](), json);
  }

  fill<Filled extends object>(target: Filled, fields: Fields): Filled {
    for (const key in fields)
      if (key !== '$') (target as Record<string, unknown>)[key] = this.read(fields[key]);
    return target;
  }

  private registered(name: string): object {
    const thing = this.referents.names.get(name);
    if (thing !== undefined) return thing;
    throw new RangeError(
      `The snapshot refers to ${show(name)}: call crowd.register(${show(name)}, thing) first`,
    );
  }

  private sharedAt(index: number): unknown {
    if (!this.made.has(index)) this.made.set(index, this.read(this.shared[index]));
    return this.made.get(index);
  }
}
