/** The direction of imports, checked by `npm run check:imports`. */

const BASE = ['core', 'geometry'];
const CELL_MAPS = [...BASE, 'cells', 'grid', 'hex'];

/** Each folder of src/, and the others that it may import. */
const LAYERS = {
  core: [],
  geometry: [],
  random: ['core'],
  queue: ['core'],
  cells: BASE,

  // The kinds of map never import each other.
  grid: [...BASE, 'cells'],
  hex: [...BASE, 'cells'],
  graph: BASE,
  navmesh: [...BASE, 'random'],
  states: BASE,

  // A world is made of grids.
  world: [...BASE, 'cells', 'grid'],

  // These work on any finder.
  fields: [...BASE, 'cells'],
  paths: [...BASE, 'cells', 'fields'],
  sight: [...BASE, 'cells', 'fields'],

  bake: [...BASE, 'navmesh'],
  goap: [...BASE, 'states'],
  ants: [...BASE, 'graph', 'random'],
  platformer: [...BASE, 'graph', 'states', 'random'],
  agents: [...CELL_MAPS, 'world', 'graph', 'navmesh', 'states', 'fields', 'paths', 'queue', 'random'],

  // The edges.
  formats: [...CELL_MAPS, 'world', 'graph', 'goap'],
  node: ['core', 'world', 'formats'],
  workers: [...CELL_MAPS, 'fields', 'sight', 'queue'],
  compat: [...CELL_MAPS, 'states', 'paths'],
  cli: [...CELL_MAPS, 'world', 'graph', 'navmesh', 'bake', 'fields', 'paths', 'goap', 'formats', 'node'],
};

/** The folders of a real-time crowd below its behaviours. Each may import only those before it. */
const AGENT_LAYERS = ['surfaces', 'model', 'travel', 'avoidance'];

/** The optional peers. */
const PEERS = 'recast-navigation|@gltf-transform|meshoptimizer';

const rules = [
  ...Object.entries(LAYERS).map(([name, allowed]) => ({
    name: `layer-${name}`,
    from: { path: `^src/${name}/` },
    to: { path: '^src/', pathNot: `^src/(${[name, ...allowed].join('|')})/` },
  })),
  {
    name: 'every-folder-has-a-layer',
    from: {},
    to: { path: '^src/[^/]+/', pathNot: `^src/(${Object.keys(LAYERS).join('|')})/` },
  },
  {
    name: 'only-domains-import-goap',
    from: { path: '^src/formats/', pathNot: '^src/formats/domain/' },
    to: { path: '^src/goap/' },
  },
  {
    name: 'light-entries-import-no-package',
    from: { path: '^src/((hex|graph|states|world)/)?index\\.ts$' },
    to: { pathNot: '^src/', reachable: true },
  },
  {
    name: 'only-the-edges-use-node',
    from: { path: '^src/', pathNot: '^src/(node|workers|cli)/' },
    to: { dependencyTypes: ['core'] },
  },
  {
    name: 'the-library-stands-alone',
    from: { path: '^src/' },
    to: { path: '^(apps|examples|bench|test)/' },
  },
  {
    name: 'the-library-declares-its-packages',
    from: { path: '^src/' },
    to: {
      dependencyTypes: ['npm-dev', 'npm-no-pkg', 'npm-unknown'],
      pathNot: `node_modules/(@types|${PEERS})/`,
    },
  },
  {
    name: 'only-the-baker-loads-its-peers',
    from: { path: '^src/', pathNot: '^src/bake/' },
    to: { path: `node_modules/(${PEERS})/` },
  },
  {
    name: 'users-import-public-entries',
    from: { path: '^(apps|examples|bench)/' },
    to: { path: '^(src|dist)/', dependencyTypesNot: ['aliased-tsconfig-paths'] },
  },
  {
    name: 'no-cycles-at-run-time',
    from: { path: '^src/' },
    to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
  },
  {
    // Counting type imports, only an agent and the behaviours that its methods are short for know each other.
    name: 'no-cycles-of-types',
    from: {
      path: '^src/',
      pathNot: '^src/agents/(agent|steering/(behaviour|drive|go-to|target))\\.ts$',
    },
    to: { circular: true },
  },
  ...AGENT_LAYERS.map((name, index) => ({
    name: `agents-layer-${name}`,
    from: { path: `^src/agents/${name}/` },
    to: { path: '^src/agents/', pathNot: `^src/agents/(${AGENT_LAYERS.slice(0, index + 1).join('|')})/` },
  })),
  { name: 'every-import-resolves', from: {}, to: { couldNotResolve: true, pathNot: '^vite/client$' } },
];

export default {
  forbidden: rules.map((rule) => ({ ...rule, severity: 'error' })),
  options: {
    doNotFollow: { path: 'node_modules' },
    tsConfig: { fileName: 'tsconfig.json' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default'] },
  },
};
