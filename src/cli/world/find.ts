/** `find` for a world. */
import { listed } from '../../formats/printable.js';
import type { WorldPoint } from '../../world/map/point.js';
import type { WorldResult } from '../../world/search/query.js';
import { WorldFinder } from '../../world/world-finder.js';
import type { OutputFlags, SearchFlags } from '../flags.js';
import { outcomeText } from '../search/answer.js';
import { goalsText, moverOf } from '../search/grid.js';
import type { Status } from '../status.js';
import type { Terminal } from '../terminal.js';
import { placeText, pointText, rounded } from '../wording.js';
import { drawFloors } from './drawing.js';
import { extentText } from './open.js';
import { levelAt, worldCellsAt, worldEndsAt, type OpenWorld } from './places.js';

/** For the ends of links. `S` and `G` mark the ends of the path. */
const LETTERS = 'ABCDEFHIJKLMNOPQRTUVWXYZ';

export function findInWorld(terminal: Terminal, flags: SearchFlags & OutputFlags, open: OpenWorld): Status {
  const { within, heading, closest, maxExpansions, block, ally } = flags;
  const [start] = worldEndsAt(open, '--from', flags.from);
  const goals = worldEndsAt(open, '--to', flags.to);
  const blockers = block && worldCellsAt(open, '--block', block);
  const allies = ally && worldCellsAt(open, '--ally', ally);
  const finder = new WorldFinder(open.world, { ...moverOf(open, flags), diagonals: open.diagonals });
  const result = finder.find(start, goals, { within, heading, closest, maxExpansions, blockers, allies });
  const { path } = result;
  const levels = levelsAlong(open, path);
  const isFound = result.status === 'found';
  if (flags.json) terminal.printJson({ ...result, levels });
  else {
    const { dim, green, red } = terminal.colors;
    const end = pointText(path.at(-1) ?? start);
    const reached = path.length > 0 ? goals.find((goal) => pointText(goal) === end) : undefined;
    const to = reached ? placeText(reached) : goalsText(goals, within);
    const [verdict, rest] = outcomeText({ result, from: placeText(start), to, end });
    const links = linksAlong(result);
    const labels = links.flatMap(({ label, from, to }) => [from, to].map((cell) => ({ ...cell, label })));
    terminal.print([
      `${open.name || open.source.file}: ${extentText(open)}; walls: ${open.source.wallRule}`,
      dim,
    ]);
    drawFloors(terminal, open, { start, goals, trail: path, blockers, labels });
    terminal.print([verdict, isFound ? green : red], rest);
    if (isFound && !reached) terminal.print(`Ends at ${end}`);
    if (levels.length > 1) terminal.print(`Through ${listed(levels)}`);
    for (const { label, text } of links) terminal.print(`${label}: ${text}`);
  }
  return isFound ? 0 : 1;
}

/** The level of each stretch of a path. */
function levelsAlong(open: OpenWorld, path: readonly WorldPoint[]): string[] {
  const names = path.flatMap((cell) => levelAt(open, cell)?.name ?? []);
  return names.filter((name, index) => name !== names[index - 1]);
}

function linksAlong({
  path,
  links,
}: WorldResult): { label: string; from: WorldPoint; to: WorldPoint; text: string }[] {
  return links.map(({ index, link }, count) => {
    const [from, to] = path.slice(index, index + 2);
    const text = `${link.name ?? 'link'} from ${pointText(from)} to ${pointText(to)}, cost ${rounded(link.cost)}`;
    return { label: LETTERS[count % LETTERS.length], from, to, text };
  });
}
