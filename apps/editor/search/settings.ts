import * as v from 'valibot';

export const ALGORITHMS = {
  astar: 'A*',
  dijkstra: 'Dijkstra',
  bfs: 'Breadth-first',
  greedy: 'Greedy best-first',
  auto: 'Fastest exact',
} as const;

export const ESTIMATES = {
  exact: 'Best exact one',
  manhattan: 'Manhattan',
  octile: 'Octile',
  euclidean: 'Euclidean',
  chebyshev: 'Chebyshev',
} as const;

export const OVERLAYS = {
  none: 'None',
  flow: 'Flow arrows',
  contours: 'Contour lines',
  range: 'Range',
  sight: 'Field of view',
  regions: 'Regions',
} as const;

export const TIES = { straight: 'Straightest line', 'few-turns': 'Few turns' } as const;

/** The costs of a diagonal step that are not a number. */
export const DIAGONAL_COSTS = { length: '√2, its length', alternating: '1 and 2 in turn' } as const;

export const MODES = { tiles: 'Tiles', waypoints: 'Waypoints', mesh: 'Mesh' } as const;

/** The least and the most that each number may be. */
export const RANGES = {
  weight: [0, 100],
  bodyWidth: [1, 8],
  bodyHeight: [1, 8],
  turnCost: [0, 1000],
  diagonalCost: [1, 1000],
  radius: [0, 20],
  range: [0, 100_000],
  sight: [0, 100_000],
} as const;

function choice<Key extends string>(
  labels: Record<Key, string>,
  usual: NoInfer<Key>,
): v.GenericSchema<unknown, Key> {
  return v.fallback(v.picklist(Object.keys(labels) as Key[]), usual);
}

function numberFor(name: keyof typeof RANGES, isWhole = false): v.GenericSchema<string, number> {
  const [least, most] = RANGES[name];
  const fits = (value: number): boolean => value >= least && value <= most && (!isWhole || value % 1 === 0);
  return v.pipe(v.string(), v.nonEmpty(), v.transform(Number), v.check(fits));
}

function amount(name: keyof typeof RANGES, usual: number, isWhole = false): v.GenericSchema<unknown, number> {
  return v.fallback(numberFor(name, isWhole), usual);
}

function flag(usual: boolean): v.GenericSchema<unknown, boolean> {
  return v.fallback(
    v.pipe(
      v.picklist(['true', 'false']),
      v.transform((text) => text === 'true'),
    ),
    usual,
  );
}

const schema = v.object({
  mode: choice(MODES, 'tiles'),
  algorithm: choice(ALGORITHMS, 'astar'),
  compare: choice({ none: 'None', ...ALGORITHMS }, 'none'),
  estimate: choice(ESTIMATES, 'exact'),
  weight: amount('weight', 1),
  bodyWidth: amount('bodyWidth', 1, true),
  bodyHeight: amount('bodyHeight', 1, true),
  turnCost: amount('turnCost', 0),
  diagonalCost: v.fallback(
    v.union([numberFor('diagonalCost'), v.picklist(['length', 'alternating'])]),
    'length',
  ),
  ties: choice(TIES, 'straight'),
  smooth: flag(false),
  radius: amount('radius', 0),
  overlay: choice(OVERLAYS, 'none'),
  range: amount('range', 12),
  sight: amount('sight', 16),
  /** By a terrain's key, whether it blocks sight. Those left out do if they block the way. */
  opaque: v.fallback(v.pipe(v.string(), v.parseJson(), v.record(v.string(), v.boolean())), {}),
  showSearch: flag(true),
  live: flag(true),
});

/** How the level is searched and shown. The rule for diagonals is not here: it belongs to the level. */
export type Settings = Readonly<v.InferOutput<typeof schema>>;

/** Settings as text, as links and autosaves hold them. */
export type WrittenSettings = Readonly<Record<string, string>>;

/** Whatever is missing or unknown takes its default, so that a link from any release opens. */
export function readSettings(written: WrittenSettings): Settings {
  return v.parse(schema, written);
}

export const DEFAULT_SETTINGS = readSettings({});

function textOf(value: Settings[keyof Settings]): string {
  return typeof value === 'object' ? JSON.stringify(value) : String(value);
}

/** Only those that differ from the defaults. */
export function writeSettings(settings: Settings): WrittenSettings {
  const written = Object.entries(settings).map(([key, value]) => [key, textOf(value)]);
  return Object.fromEntries(
    written.filter(([key, text]) => text !== textOf(DEFAULT_SETTINGS[key as keyof Settings])),
  );
}
