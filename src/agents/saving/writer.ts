import { isRecord } from '../../core/check.js';
import type { Point } from '../../geometry/point.js';
import { Agent } from '../agent.js';
import { AgentBody } from '../model/body.js';
import type { CrowdState } from '../model/crowd-state.js';
import { Journey } from '../model/journey.js';
import { Live, recipeOf } from '../steering/recipe.js';
import { checkAgentPoint } from '../surfaces/floors.js';
import type { Fields, Json } from './format.js';
import { BLANKS, SHARED } from './kinds.js';

/** Data that is nested deeper than this is taken to hold itself. */
const DEEPEST = 64;

/** Something that a snapshot has no way to write. */
class Unsavable extends TypeError {}

export function isPlain(value: unknown): value is Record<string, unknown> {
  return isRecord(value) && [Object.prototype, null].includes(Object.getPrototypeOf(value));
}

/** Turns state into JSON. What JSON lacks becomes an object whose `$` says what it stands for. */
export class Writer {
  /** What several may refer to, by index. */
  readonly shared: Json[] = [];
  /** Whose state is being written, for errors. */
  subject = 'The crowd';
  /** Each journey's agent and its index among that one's states. */
  readonly journeys = new Map<Journey, Json>();
  private readonly indices = new Map<object, number>();
  private readonly names: Map<unknown, string>;
  private readonly kinds = new Map(
    Object.entries(BLANKS).map(([kind, make]) => [make().constructor, { kind, blank: make() }]),
  );
  /** The objects that are being written, outermost first. */
  private readonly stack: object[] = [];

  constructor(
    private readonly crowd: CrowdState,
    names: ReadonlyMap<string, object>,
  ) {
    this.names = new Map([...names].map(([name, thing]) => [thing, name]));
  }

  write(value: unknown): Json {
    if (typeof value === 'number')
      return Number.isFinite(value) && !Object.is(value, -0)
        ? value
        : { $: 'number', text: value === 0 ? '-0' : `${value}` };
    if (value === undefined) return { $: 'undefined' };
    if (value === null || typeof value === 'string' || typeof value === 'boolean') return value;
    const name = this.names.get(value);
    if (name !== undefined) return { $: 'registered', name };
    if (Object(value) !== value) throw this.refusal(`holds a ${typeof value}`, 'Use numbers and strings');
    if (this.stack.length > DEEPEST || this.stack.includes(value))
      throw this.refusal('holds data that holds itself');
    this.stack.push(value);
    try {
      return this.writeObject(value);
    } finally {
      this.stack.pop();
    }
  }

  /** A game's data without what is the game's to keep: the fields that cannot be saved, such as a sprite. */
  data(value: unknown): Json | undefined {
    if (!isPlain(value) || this.names.has(value)) return this.attempt(() => this.write(value));
    return Object.assign({}, ...Object.keys(value).map((key) => this.field(value, key)));
  }

  /** One field as an object, or undefined if it cannot be saved. */
  field(owner: Record<string, unknown>, key: string): Fields | undefined {
    return this.attempt(() => this.fieldsOf({ [key]: owner[key] }));
  }

  /** The fields that differ from a blank's, but for some. */
  fieldsOf(value: object, blank?: object, skipped?: readonly string[]): Fields {
    const fields: Fields = {};
    for (const key of Object.keys(value)) {
      const field = (value as Record<string, unknown>)[key];
      if (skipped?.includes(key) || (blank && Object.is(field, (blank as Record<string, unknown>)[key])))
        continue;
      if (key === '$' || key === '__proto__')
        throw this.refusal(`holds the key "${key}"`, 'Give it another name');
      fields[key] =
        blank && key === 'link'
          ? this.share(field as object, () => ({ $: 'link', ...this.fieldsOf(field as object) }))
          : this.write(field);
    }
    return fields;
  }

  /** A target that the game holds: by its name if it has one, and else as the point where it is. */
  target(point: Point): Json {
    return this.write(
      point instanceof Agent || this.names.has(point) ? point : checkAgentPoint('target', point),
    );
  }

  refusal(problem: string, advice = 'Give it a name with crowd.register(name, thing)'): Unsavable {
    return new Unsavable(`${this.subject} ${problem}, which a snapshot cannot save. ${advice}`);
  }

  private attempt<Written>(write: () => Written): Written | undefined {
    try {
      return write();
    } catch (error) {
      if (error instanceof Unsavable) return undefined;
      throw error;
    }
  }

  private writeObject(value: object): Json {
    if (Array.isArray(value)) return Array.from(value, (item) => this.write(item));
    if (isPlain(value)) return this.fieldsOf(value);
    const { constructor } = value;
    if (constructor === Set || constructor === Map)
      return { $: constructor.name, items: this.write([...(value as Iterable<unknown>)]) };
    const known = this.kinds.get(constructor);
    if (known) {
      const written = (): Json => ({ $: known.kind, ...this.fieldsOf(value, known.blank) });
      return SHARED.includes(known.kind) ? this.share(value, written) : written();
    }
    if (value instanceof Agent && value.crowd !== this.crowd)
      throw this.refusal('has an agent of another crowd as a target');
    if (value instanceof Agent) return { $: 'agent', id: value.isRemoved ? -1 : value.id };
    if (value instanceof AgentBody)
      return { $: 'body', id: value.isRemoved || value.clock !== this.crowd ? -1 : value.id };
    if (value instanceof Journey) return this.journeys.get(value) ?? { $: 'journey', id: -1, index: 0 };
    if (value instanceof Live) return this.writeLive(value);
    const recipe = recipeOf(value);
    if (recipe) return { $: 'made', name: recipe.name, args: this.write(recipe.args) };
    if (typeof value === 'function')
      throw this.refusal(`has a function of yours${value.name && ` (${value.name})`}`);
    throw this.refusal(
      'distanceAt' in value ? 'follows a flow field' : `holds a ${value.constructor?.name ?? 'thing'}`,
    );
  }

  /** A point that has stood still is saved as a point. One that has moved may move again, so it needs a name. */
  private writeLive(live: Live): Json {
    const { value } = live;
    if (typeof value === 'function' || this.names.has(value)) return this.write(value);
    if (live.hasChanged()) throw this.refusal('has a list of targets that has changed');
    const points = ([value].flat() as Point[]).map((point, i) => {
      if (!this.names.has(point) && live.hasChanged(i))
        throw this.refusal('has a target or a direction that has moved');
      return this.target(point);
    });
    return Array.isArray(value) ? points : points[0];
  }

  private share(value: object, written: () => Json): Json {
    if (!this.indices.has(value)) this.indices.set(value, this.shared.push(written()) - 1);
    return { $: 'shared', index: this.indices.get(value) as number };
  }
}
