/** `find`, `info` and `render` for a saved navigation mesh, flat or in 3D. */
import { NavMeshFinder } from '../../navmesh/finder.js';
import { NavMesh3DFinder } from '../../navmesh/layered/finder.js';
import { NavMesh3D, type SavedNavMesh3D } from '../../navmesh/layered/mesh.js';
import { NavMesh, type SavedNavMesh } from '../../navmesh/mesh.js';
import type { BaseNavMeshFinder } from '../../navmesh/base-finder.js';
import type { BaseNavMesh } from '../../navmesh/base-mesh.js';
import type { NavMeshResult } from '../../navmesh/search/problem.js';
import { show } from '../../core/check.js';
import { counted, listed } from '../../formats/printable.js';
import { writeOutput, type Input } from '../files.js';
import type { LevelFlags, OutputFlags, SearchFlags, WriteFlags } from '../flags.js';
import { outcomeText } from '../search/answer.js';
import type { Status } from '../status.js';
import { printFacts } from '../tables.js';
import type { Terminal } from '../terminal.js';
import { numberIn } from '../values.js';
import { flagName, rounded } from '../wording.js';
import { factsOf, type MeshPlace } from './facts.js';
import { drawMesh } from './picture.js';

type Flags = LevelFlags & SearchFlags & OutputFlags & WriteFlags & { readonly path?: boolean };

/** Every other flag is for cells. */
const FLAGS = ['from', 'to', 'closest', 'maxExpansions', 'cost', 'json', 'output', 'force', 'path', 'mesh'];

export function findOnMesh(terminal: Terminal, flags: Flags, input: Input): Status {
  const { result, verdict, rest } = search(terminal, open(input, flags), flags);
  const { green, red } = terminal.colors;
  if (flags.json) terminal.printJson(result);
  else {
    terminal.print([verdict, result.status === 'found' ? green : red], rest);
    if (result.path.length > 0) terminal.print(`Waypoints: ${result.path.map(placeText).join(' ')}`);
    for (const { index, link } of result.links) {
      terminal.print(
        `Link${link.name ? ` ${link.name}` : ''}: ${result.path
          .slice(index, index + 2)
          .map(placeText)
          .join(' to ')}`,
      );
    }
  }
  return result.status === 'found' ? 0 : 1;
}

export function describeMesh(terminal: Terminal, flags: Flags, input: Input): Status {
  const facts = factsOf(open(input, flags));
  const { polygons, area, radius, islands, min, max, areas } = facts;
  const rows = {
    Mesh: `${input.file} (${facts.format})`,
    Size: `${counted(polygons, 'polygon')}, with an area of ${rounded(area)}${min && max ? `, from ${placeText(min)} to ${placeText(max)}` : ''}`,
    Radius: rounded(radius),
    Islands: `${islands.length}${islands.length > 0 ? ': ' : ''}${listed(
      islands.map((island) => `${rounded(island.area)} at ${placeText(island.at)}`),
      5,
    )}`,
    Areas: listed(areas),
    Also: (['obstacle', 'door', 'link'] as const)
      .flatMap((noun) => (facts[`${noun}s`] > 0 ? counted(facts[`${noun}s`], noun) : []))
      .join(', '),
  };
  if (flags.json) terminal.printJson(facts);
  else printFacts(terminal, rows);
  return 0;
}

export async function renderMesh(
  terminal: Terminal,
  flags: Flags,
  input: Input,
  output: string | undefined,
): Promise<Status> {
  const mesh = open(input, flags);
  const answer = flags.path && (flags.from ?? flags.to) ? search(terminal, mesh, flags) : undefined;
  await writeOutput(terminal, output, drawMesh(mesh, answer?.result.path ?? []), flags);
  if (answer === undefined || answer.result.status === 'found') return 0;
  terminal.warn(answer.verdict + answer.rest);
  return 1;
}

function open({ content, file }: Input, flags: Flags): NavMesh | NavMesh3D {
  const [stray] = Object.entries(flags).filter(
    ([key, value]) => !FLAGS.includes(key) && !(key === 'walls' && value),
  );
  if (stray) {
    const name = flagName(stray[0] === 'walls' ? 'noWalls' : stray[0]);
    throw new Error(
      `${name} does not apply to a navigation mesh${name === '--radius' ? '; give it to bake' : ''}`,
    );
  }
  try {
    const saved = JSON.parse(new TextDecoder().decode(content)) as SavedNavMesh | SavedNavMesh3D;
    return saved.format === 'pathwright-navmesh-3d' ? NavMesh3D.fromJSON(saved) : NavMesh.fromJSON(saved);
  } catch (cause) {
    throw new Error(`${file}: the mesh is damaged: ${(cause as Error).message}`, { cause });
  }
}

function search(
  terminal: Terminal,
  mesh: NavMesh | NavMesh3D,
  flags: Flags,
): { result: NavMeshResult<MeshPlace>; verdict: string; rest: string } {
  const { closest, maxExpansions, cost: costs } = flags;
  const finder: BaseNavMeshFinder<MeshPlace> =
    mesh instanceof NavMesh ? new NavMeshFinder(mesh, { costs }) : new NavMesh3DFinder(mesh, { costs });
  const { areas } = factsOf(mesh);
  for (const name of Object.keys(costs ?? {})) {
    if (!areas.includes(name))
      terminal.warn(`note: --cost names ${show(name)}, but the mesh has no such area`);
  }
  const axes = mesh instanceof NavMesh ? ['x', 'y'] : ['x', 'y', 'z'];
  const start = placeIn('--from', flags.from, axes);
  const goals = (flags.to ?? [undefined]).map((text) => placeIn('--to', text, axes));
  const result = finder.find(start, goals, { closest, maxExpansions });

  const to = goals
    .filter((_, i) => i === (result.goalIndex ?? i))
    .map(placeText)
    .join(' or ');
  const [verdict, rest] = outcomeText({
    result,
    from: placeText(start),
    to,
    end: placeText(result.path.at(-1) ?? start),
  });
  const isOff = result.status === 'unreachable' && result.reason.endsWith('-off-mesh');
  const nearest =
    isOff && (mesh as BaseNavMesh<MeshPlace>).snap(result.reason === 'start-off-mesh' ? start : goals[0]);
  return {
    result,
    verdict,
    rest: nearest ? `${rest}; the nearest point on it is about ${placeText(nearest)}` : rest,
  };
}

function placeIn(flag: string, text: string | undefined, axes: readonly string[]): MeshPlace {
  if (text === undefined)
    throw new Error(
      `a mesh has no markers, so give ${flag} ${axes.join()}; info lists a point on each island`,
    );
  const numbers = text
    .replace(/^\s*\((.*)\)\s*$/, '$1')
    .split(',')
    .map(numberIn);
  const [x, y, z] = numbers;
  if (numbers.length === axes.length && numbers.every(Number.isFinite))
    return axes.length > 2 ? { x, y, z } : { x, y };
  throw new Error(`${flag} is ${show(text)}, but expected ${axes.join()}`);
}

function placeText(place: MeshPlace): string {
  return Object.values(place)
    .map((value: number) => rounded(Math.round(1e6 * value) / 1e6))
    .join();
}
