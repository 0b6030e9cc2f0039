/** The groups of flags that several subcommands share, each beside the type that it parses to. */
import { Option } from 'commander';
import { SIDES_NEEDED, type DiagonalCost, type Diagonals } from '../cells/geometry/diagonals.js';
import { COMPASS, type Heading, type Size, type Wrap } from '../cells/geometry/lattice.js';
import type { MetricName } from '../cells/geometry/metric.js';
import type { Algorithm } from '../cells/mover.js';
import { LEVEL_FORMATS, type LevelFormat } from '../formats/options.js';
import type { Transition } from '../formats/world/options.js';
import * as values from './values.js';

/** A flag with a parser for its value, or a list of the values that it takes. */
export function flag<Value>(
  usage: string,
  help: string,
  value?: readonly string[] | ((text: string, earlier: Value) => Value),
): Option {
  const option = new Option(usage, help);
  if (value === undefined) return option;
  return typeof value === 'function' ? option.argParser(value) : option.choices(value);
}

function group(heading: string, options: Option[]): Option[] {
  return options.map((option) => option.helpGroup(heading));
}

export interface OutputFlags {
  readonly json?: boolean;
}

export function jsonFlag(): Option {
  return flag('--json', 'print the result as JSON');
}

export interface WriteFlags {
  readonly output?: string;
  readonly force?: boolean;
}

export function writeFlags(): Option[] {
  return [
    flag('-o, --output <file>', 'the same as the output argument', values.single),
    flag('-f, --force', 'overwrite a file that exists'),
  ];
}

export interface LevelFlags {
  readonly diagonals?: Diagonals;
  readonly cost?: Readonly<Record<string, number>>;
  readonly wrap?: Wrap;
  readonly hex?: boolean;
  readonly hexLayout?: `${'pointy' | 'flat'}-${'odd' | 'even'}`;
  readonly link?: readonly values.LinkFlag[];
  readonly format?: LevelFormat;
  readonly level?: string;
  readonly wall?: readonly string[];
  readonly floor?: readonly string[];
  readonly wallLayer?: readonly string[];
  readonly wallProperty?: string;
  readonly wallObject?: readonly string[];
  readonly wallEmpty?: boolean;
  readonly addWall?: readonly string[];
  readonly addWallLayer?: readonly string[];
  readonly addWallProperty?: readonly string[];
  readonly addWallObject?: readonly string[];
  readonly addWallEmpty?: boolean;
  readonly harmless?: readonly string[];
  readonly project?: string;
  /** False with `--no-walls`. */
  readonly walls?: boolean;
}

export function levelFlags(): Option[] {
  const walls = [
    flag(
      '--wall <value>',
      'this symbol, number, tile id or name is a wall; or a list: 1,4,7',
      values.cellValues,
    ),
    flag('--floor <value>', 'everything but this is a wall', values.cellValues).conflicts('wall'),
    flag('--wall-layer <name>', 'this layer is walls; beside another flag, where to look', values.several),
    flag('--wall-property <name>', 'tiles and objects with this property are walls', values.single),
    flag('--wall-object <name>', 'objects with this name or class are walls', values.several),
    flag('--wall-empty', 'cells with no tile are walls'),
    flag('--add-wall <value>', 'as --wall, but on top of the usual walls', values.cellValues),
    flag('--add-wall-layer <name>', 'likewise for a layer', values.several),
    flag('--add-wall-property <name>', 'likewise for a property', values.several),
    flag('--add-wall-object <name>', 'likewise for objects', values.several),
    flag('--add-wall-empty', 'likewise for cells with no tile'),
    flag('--harmless <property>', 'this property of tiles makes no difference to moving', values.several),
  ];
  const layouts = ['pointy-odd', 'pointy-even', 'flat-odd', 'flat-even'];
  return [
    ...group('The map:', [
      flag('-d, --diagonals <rule>', "in place of the level's rule, or never", Object.keys(SIDES_NEEDED)),
      flag('-c, --cost <terrain=cost>', "such as '~=5,f=2' or water=blocked; repeatable", values.costs),
      flag('--wrap <axes>', 'join opposite sides', ['x', 'y', 'both', 'none']),
      flag('--hex', 'take the cells as pointy hexes, odd rows shifted'),
      flag('--hex-layout <layout>', 'take them as these hexes', layouts),
      flag('--link <place:place=cost>', 'add stairs or a portal; repeatable', values.links),
    ]),
    ...group('Reading the file:', [
      flag('--format <format>', 'by default the content decides', LEVEL_FORMATS),
      flag('--level <name>', 'which level of a project; by default the first', values.single),
      flag(
        '--project <file>',
        'the Tiled project; by default the one beside or above the map',
        values.single,
      ),
      ...walls,
      flag('--no-walls', 'nothing is a wall').conflicts(walls.map((option) => option.attributeName())),
    ]),
  ];
}

export interface WorldFlags {
  readonly world?: boolean;
  readonly transition?: readonly Transition[];
}

export function worldFlags(): Option[] {
  return group('Several levels:', [
    flag('--world', "join all of the file's levels or floors"),
    flag(
      '--transition <x,y:from:to>',
      'a grid-engine transition between floors; repeatable',
      values.transitions,
    ),
  ]);
}

export interface MoverFlags {
  readonly size?: Size;
  readonly diagonalCost?: DiagonalCost;
  readonly turnCost?: number;
  readonly heading?: Heading;
  readonly block?: readonly string[];
  readonly ally?: readonly string[];
  readonly within?: number;
}

export function sizeFlag(): Option {
  return flag('--size <WxH>', "the mover's body in cells, such as 2x2 or just 2; not on hexes", values.size);
}

export function moverFlags(): Option[] {
  return group('The mover:', [
    sizeFlag(),
    flag('--diagonal-cost <cost>', 'in place of √2: such as 1 or 1.5, or alternating', values.diagonalCost),
    flag('--turn-cost <cost>', 'paid for each change of heading', values.amount),
    flag('--heading <direction>', 'the way it faces at the start', COMPASS),
    flag('--block <place>', 'another unit stands here; repeatable', values.several),
    flag('--ally <place>', 'may be passed, but not stopped on; repeatable', values.several),
    flag('--within <steps>', 'stop this near a goal, which may be blocked', values.count),
  ]);
}

export interface SearchFlags extends MoverFlags {
  readonly from?: string;
  readonly to?: readonly string[];
  readonly closest?: boolean;
  readonly algorithm?: Algorithm;
  readonly estimate?: MetricName;
  readonly weight?: number;
  readonly maxExpansions?: number;
  readonly corners?: boolean;
  readonly smooth?: boolean;
  readonly radius?: number;
}

export function algorithmFlag(): Option {
  const algorithms = ['auto', 'astar', 'dijkstra', 'bfs', 'greedy'];
  return flag('-a, --algorithm <name>', 'auto is the fastest exact one', algorithms);
}

export function budgetFlag(): Option {
  return flag('--max-expansions <count>', 'give up after this many', values.count);
}

export function searchFlags(): Option[] {
  const estimates = ['manhattan', 'octile', 'euclidean', 'chebyshev'];
  return [
    flag('--from <place>', "x,y or a marker; by default S, or the level's first spawn", values.single),
    flag(
      '--to <place>',
      "repeat for the nearest of several; by default G, or the level's goals",
      values.several,
    ),
    ...group('The search:', [
      algorithmFlag(),
      flag('--estimate <name>', 'in place of the default; may be inexact', estimates),
      flag('--weight <factor>', 'multiplies the estimate: quicker, but not exact', values.amount),
      budgetFlag(),
      flag('--closest', 'with no way through, go as near as possible'),
      flag('--corners', 'also give the points at which the path turns').conflicts('smooth'),
      flag('--smooth', 'also give the path as straight lines at any angle'),
      flag('--radius <cells>', 'how far those lines keep from walls', values.amount),
    ]),
    ...moverFlags(),
  ];
}
