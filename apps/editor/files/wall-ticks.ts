/** The `walls` option as things to tick. */
import type { ImportOptions, WallRule, Walls, WallSelection } from 'pathwright/formats';

/** The JSON of a rule that chooses one thing: a tile, a layer, a property, or the conventions. */
export type Tick = string;

export function tickOf(rule: WallRule): Tick {
  if (typeof rule !== 'object') return JSON.stringify(rule);
  return JSON.stringify(rule, Object.keys(rule).sort());
}

/** The list of a selection whose items choose walls each by itself, if it has such a list. */
function listOf(selection: WallSelection): 'values' | 'layers' | 'objects' | undefined {
  const keys = Object.keys(JSON.parse(tickOf(selection))).join();
  if (keys === 'values' || keys === 'layers,values') return 'values';
  return keys === 'layers' || keys === 'objects' ? keys : undefined;
}

export function ticksOf(walls: Walls = 'usual'): Tick[] {
  return (walls === 'none' || walls === 'ask' ? [] : [walls].flat()).flatMap((rule) => {
    const list = typeof rule === 'object' && listOf(rule);
    return list ? (rule[list] ?? []).map((item) => tickOf({ ...rule, [list]: [item] })) : tickOf(rule);
  });
}

/** The shortest option that chooses all of these. */
export function wallsOf(ticks: readonly Tick[]): Walls {
  const merged = new Map<Tick, WallSelection | 'usual'>();
  for (const tick of ticks.toSorted((a, b) => a.localeCompare(b, 'en', { numeric: true }))) {
    const rule = JSON.parse(tick) as WallSelection | 'usual';
    const list = rule === 'usual' ? undefined : listOf(rule);
    if (rule === 'usual' || list === undefined) merged.set(tick, rule);
    else {
      const key = tickOf({ ...rule, [list]: [] });
      const earlier = (merged.get(key) as WallSelection | undefined)?.[list] ?? [];
      merged.set(key, { ...rule, [list]: [...earlier, ...(rule[list] ?? [])] });
    }
  }
  const rules = [...merged.values()];
  return rules.length > 1 ? rules : (rules.at(0) ?? 'none');
}

function asCode(value: unknown): string {
  if (value === Infinity) return 'Infinity';
  if (Array.isArray(value)) return `[${value.map(asCode).join(', ')}]`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  const keyOf = (key: string): string => (/^[a-z]\w*$/i.test(key) ? key : JSON.stringify(key));
  return `{ ${fields.map(([key, field]) => `${keyOf(key)}: ${asCode(field)}`).join(', ')} }`;
}

/** The options with which `loadLevel` and `readLevel` read a map as the editor did. */
export function optionsCode({ format, level, walls, costs }: ImportOptions): string {
  return asCode({ format, level, walls, costs });
}
