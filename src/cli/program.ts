/** The subcommands and their help. Each one's code is loaded only when it runs, so that the command starts quickly. */
import { createRequire } from 'node:module';
import { Command, CommanderError, Help, type Option } from 'commander';
import * as flags from './flags.js';
import type { Status } from './status.js';
import type { Terminal } from './terminal.js';
import * as values from './values.js';
import { errorLines } from './wording.js';

/** What each module in `commands/` exports by default. Commander has checked the flags' values. */
type Handler<Flags> = (terminal: Terminal, flags: Flags, ...files: string[]) => Promise<Status>;

interface Subcommand {
  readonly name: string;
  readonly summary: string;
  readonly arguments: Readonly<Record<string, string>>;
  readonly flags: readonly Option[];
  /** The first is also shown in the overview. */
  readonly examples: readonly string[];
  /** What its help says after the flags: the fields of its JSON, and rules that fit no one flag. */
  readonly notes?: readonly string[];
  readonly load: () => Promise<{ default: Handler<never> }>;
}

const { flag } = flags;
const LEVEL = { '[level]': 'a text, CSV, Moving AI, Tiled, LDtk or Pathwright file; - for standard input' };
const LEVEL_OR_MESH = { '[level]': LEVEL['[level]'].replace(';', ', or a baked mesh;') };
const ANY_MAP = { '[level]': LEVEL['[level]'].replace(';', ', a Tiled world, or a baked mesh;') };
const OUTPUT = { '[output]': 'the file to write; by default standard output' };

/** The flags that only a grid can honour. */
const GRID_ONLY = [
  ...['diagonals', 'wrap', 'link', 'estimate', 'weight', 'corners', 'smooth'],
  ...['size', 'diagonalCost', 'turnCost', 'heading', 'ally', 'within'],
];

function subcommands(): Subcommand[] {
  return [
    {
      name: 'find',
      summary: 'find the cheapest path, and draw it',
      arguments: ANY_MAP,
      flags: [
        ...flags.searchFlags(),
        flag('--graph', "search the level's waypoints").conflicts([...GRID_ONLY, 'radius', 'mesh']),
        flag('--mesh', 'search a navigation mesh of the level').conflicts([
          ...GRID_ONLY,
          'algorithm',
          'block',
        ]),
        flag('--ignore-cells', 'search a mesh of its obstacle polygons alone').implies({ mesh: true }),
        flags.jsonFlag(),
        ...flags.worldFlags(),
        ...flags.levelFlags(),
      ],
      examples: [
        'find level.txt --from 1,1 --to 8,3',
        'find town.tmx --from Gate --to Well --to Inn --size 2x2 --json',
        "find level.txt --diagonals no-corner-cutting --cost '~=5' --smooth",
        'find town.tmx --mesh --radius 0.4',
        'find castle.ldtk --from Hall/Player --to Cellar/Chest',
      ],
      notes: [
        'A negative place needs no quoting: --from -2,5. A name stands for every marker that has it, or for the first where only one fits.',
        'In a world, a place may also be x,y,z, LEVEL/x,y or LEVEL/MARKER, and --json adds the levels along the path.',
        'With --graph, --block takes the ids of waypoints. --graph and --mesh refuse the flags that need a grid.',
        "The drawing keeps a terrain's own symbol if that is a sign, such as ~. It becomes an overview if the map is wider than the terminal, or over 200 rows high.",
        'On a saved mesh, only --closest, --max-expansions and --cost AREA=COST apply.',
        '--json gives status, path, cost, expanded, links, and the goalIndex among the goals or else a reason. --corners and --smooth add waypoints, and leave path and cost those of the cells.',
      ],
      load: () => import('./commands/find.js'),
    },
    {
      name: 'info',
      summary: "show a level's size, terrains, markers, regions and walls",
      arguments: ANY_MAP,
      flags: [flags.sizeFlag(), flags.jsonFlag(), ...flags.worldFlags(), ...flags.levelFlags()],
      examples: ['info town.tmx', 'info world.ldtk --level Cellar --json'],
      notes: [
        'Regions follow --diagonals and --size. For a saved mesh, it gives a point on each island.',
        '--json gives name, format, kind, width, height, origin, wrap, diagonals, blocked (a count of cells), wallRule, levels and notes. Its terrains have key, name, cost and cells. Its markers have name, kind, x, y, role and region. Its regions are counts of cells, largest first. It also counts links, oneWayCells, wallsBetween, sideCosts, routes, waypoints, edges and obstacles.',
        'For a world, --json gives name, format, kind, diagonals, wallRule, floors, levels, links, notes, and markers with their z, level and whether they are reached from the first spawn.',
      ],
      load: () => import('./commands/info.js'),
    },
    {
      name: 'check',
      summary: 'fail if any spawn cannot reach a goal',
      arguments: LEVEL,
      flags: [
        flag('--from <place>', "x,y or a marker; repeatable; by default the level's spawns", values.several),
        flag('--to <place>', "x,y or a marker; repeatable; by default the level's goals", values.several),
        flag('--every-goal', 'each spawn must reach every goal, not only one'),
        flags.jsonFlag(),
        ...flags.moverFlags(),
        ...flags.levelFlags(),
      ],
      examples: ['check town.tmx', 'check world.ldtk --from Player --to Chest --every-goal'],
      notes: ['--json gives ok, and routes with from, to, status, cost and any reason.'],
      load: () => import('./commands/check.js'),
    },
    {
      name: 'render',
      summary: 'draw a level and its path as SVG',
      arguments: { ...LEVEL_OR_MESH, ...OUTPUT },
      flags: [
        ...flags.searchFlags(),
        flag('--explored', 'shade the cells that the search looked at'),
        flag('--flow', 'draw a flow field to the goals').conflicts(['block', 'ally', 'within']),
        flag('--no-path', 'leave the path out').conflicts(['from', 'explored']),
        ...flags.writeFlags(),
        ...flags.levelFlags(),
      ],
      examples: ['render town.tmx town.svg --explored', 'render level.txt --flow --to 8,3 > flow.svg'],
      load: () => import('./commands/render.js'),
    },
    {
      name: 'convert',
      summary: 'write a level in another format',
      arguments: { ...LEVEL, ...OUTPUT },
      flags: [
        flag('--as <format>', "by default the output's ending decides", [
          'pathwright',
          'tiled',
          'csv',
          'text',
        ]),
        ...flags.writeFlags(),
        ...flags.levelFlags(),
      ],
      examples: ['convert town.tmx town.level.json', 'convert world.ldtk --level Cellar --as text'],
      load: () => import('./commands/convert.js'),
    },
    {
      name: 'edit',
      summary: 'open the level editor in a browser',
      arguments: { '[level]': 'a level in any format; by default the editor opens on a sample' },
      flags: [
        flag('-p, --port <number>', 'by default 7284, or the next that is free; 0 takes any', values.port),
        flag('--no-open', 'only print the address'),
        ...flags.levelFlags(),
      ],
      examples: ['edit town.tmx', 'edit --port 8080 --no-open'],
      notes: [
        "It listens on 127.0.0.1, and answers only to that name and localhost. It serves the level in Pathwright's own format as /level.json, with what the flags changed.",
      ],
      load: () => import('./commands/edit.js'),
    },
    {
      name: 'bake',
      summary: 'make a navigation mesh from a 3D level',
      arguments: {
        '[level]': 'a .glb, .gltf or .obj file; - for standard input',
        '[output]': 'the file to write; by default NAME.navmesh.json beside the level',
      },
      flags: [
        flag('--radius <length>', "the mover's; by default a sixth of its height", values.amount),
        flag('--height <length>', 'by default 1.8, or six times a given radius', values.amount),
        flag('--climb <length>', 'its tallest step; 0.5 for a height of 1.8', values.amount),
        flag('--slope <degrees>', 'the steepest ground; by default 45', values.amount),
        flag('--cell-size <length>', 'smaller is truer and slower', values.amount),
        flag('--one-sided', 'only faces that face up are floors'),
        flag('--z-up', 'turn a level in which z is up'),
        flag('--ready', 'the file is a navigation mesh already').conflicts(['slope', 'cellSize', 'oneSided']),
        ...flags.writeFlags(),
      ],
      examples: ['bake level.glb --radius 0.4', 'bake level.nav.glb mesh.json --ready'],
      notes: [
        '--z-up makes (x, z, -y) of (x, y, z). With --ready, --radius is the one that the mesh was made for.',
      ],
      load: () => import('./commands/bake.js'),
    },
    {
      name: 'plan',
      summary: 'find the cheapest actions that reach a goal',
      arguments: { '[domain]': 'a YAML or JSON file of state, actions and goals; - for standard input' },
      flags: [
        flag('--goal <name>', 'by default the most important that can be reached', values.single),
        flag('--set <fact=value>', 'change the start state; repeatable', values.several),
        flag('--without <action>', 'leave an action out; repeatable', values.several),
        flags.budgetFlag(),
        flags.jsonFlag(),
      ],
      examples: ['plan camp.yaml', "plan camp.yaml --set wood=2 --without 'take the axe'"],
      notes: [
        'The default goal is the most important one whose "when" holds, that is not yet met, and that can be reached. --max-expansions is 1,000,000 by default, since numbers can make states endless.',
        "--json gives the planner's result with actions as names, the goal's name, and steps with action, cost and state.",
      ],
      load: () => import('./commands/plan.js'),
    },
    {
      name: 'bench',
      summary: 'check and time every row of a Moving AI scenario file',
      arguments: { '[scenarios]': 'a .scen file; - for standard input' },
      flags: [
        flag('--map <file>', 'by default the map lies beside the scenario file', values.single),
        flags.algorithmFlag(),
        flag('--prepare', 'spend time once, to answer faster'),
        flags.jsonFlag(),
        ...flags.levelFlags(),
      ],
      examples: ['bench arena.map.scen', 'bench arena.map.scen --algorithm astar --json'],
      notes: [
        'It walks each path, and allows a difference of 0.011, as some files round to two decimals. It skips and counts rows with a blocked end. Times are from a cold start, with the path built.',
        '--json gives rows, right, wrong, skipped, mismatches, buildMs, totalMs, meanMs, medianMs, slowestMs and meanExpanded.',
      ],
      load: () => import('./commands/bench.js'),
    },
  ];
}

function examplesText(examples: readonly string[]): string {
  return `\nExamples:\n${examples.map((example) => `  pathwright ${example}`).join('\n')}`;
}

function programOf(terminal: Terminal, report: (status: Status) => void): Command {
  const { version } = createRequire(import.meta.url)('../../package.json') as { version: string };
  const { bold } = terminal.colors;
  const all = subcommands();
  const program = new Command('pathwright')
    .description('Exact, fast pathfinding and planning for games.')
    .version(version, '-V, --version', 'print the version')
    .helpOption('-h, --help', 'show this help')
    .helpCommand('help [command]', "show a command's flags")
    .exitOverride()
    .configureHelp({ styleTitle: bold })
    .configureOutput({
      writeOut: (text) => terminal.write(text),
      writeErr: (text) => terminal.streams.stderr.write(text),
      outputError: (text) => terminal.warn(...text.trimEnd().split('\n')),
      getOutHelpWidth: () => terminal.columns,
      getOutHasColors: () => terminal.colors.isColorSupported,
    })
    .addHelpText('after', examplesText(all.map(({ examples }) => examples[0])))
    .addHelpText(
      'afterAll',
      '\nExit status: 0 for a path or a pass, 1 for none or a mismatch, 2 for bad input.',
    );
  for (const subcommand of all) {
    const command = program.command(subcommand.name).description(subcommand.summary);
    for (const [name, help] of Object.entries(subcommand.arguments)) command.argument(name, help);
    for (const option of subcommand.flags) command.addOption(option);
    for (const note of subcommand.notes ?? [])
      command.addHelpText('after', `\n${new Help().boxWrap(note, terminal.columns)}`);
    command.addHelpText('after', examplesText(subcommand.examples)).action(async () => {
      const { default: handle } = await subcommand.load();
      report(await handle(terminal, command.opts() as never, ...command.args));
    });
  }
  return program;
}

/** Runs the command with these arguments, and gives its exit status. */
export async function run(args: readonly string[], terminal: Terminal): Promise<number> {
  let status = 0;
  try {
    await programOf(terminal, (outcome) => (status = outcome)).parseAsync(args, { from: 'user' });
    return status;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
    terminal.warn(...errorLines(error));
    return 2;
  }
}
