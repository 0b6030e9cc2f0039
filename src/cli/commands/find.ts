import { drawMap } from '../drawing.js';
import { isSavedMesh, readInput } from '../files.js';
import type { LevelFlags, OutputFlags, WorldFlags } from '../flags.js';
import { headline, type OpenLevel } from '../level.js';
import { outcomeText, type Answer } from '../search/answer.js';
import { searchGraph } from '../search/graph.js';
import { searchGrid } from '../search/grid.js';
import type { MeshFlags } from '../search/mesh.js';
import type { Status } from '../status.js';
import type { Terminal } from '../terminal.js';
import { openLevelOrWorld } from '../world/open.js';

interface FindFlags extends LevelFlags, WorldFlags, MeshFlags, OutputFlags {
  readonly graph?: boolean;
  readonly mesh?: boolean;
}

export default async function find(terminal: Terminal, flags: FindFlags, file?: string): Promise<Status> {
  const input = await readInput(terminal, file);
  if (isSavedMesh(input)) return (await import('../mesh/saved-mesh.js')).findOnMesh(terminal, flags, input);
  const level = await openLevelOrWorld(terminal, flags, file, input, true);
  if ('world' in level) return (await import('../world/find.js')).findInWorld(terminal, flags, level);
  const answer = await search(terminal, level, flags);
  const isFound = answer.result.status === 'found';
  if (flags.json) terminal.printJson(answer.result);
  else {
    const { dim, green, red } = terminal.colors;
    const [verdict, rest] = outcomeText(answer);
    terminal.print([headline(level), dim]);
    drawMap(terminal, level.grid, answer.sketch);
    terminal.print([verdict, isFound ? green : red], rest);
    for (const line of answer.details) terminal.print(line);
  }
  if (!isFound && level.source.levels.length > 1 && flags.level === undefined)
    terminal.warn(`note: only ${level.source.levels[0]} was searched; --world searches all of the file`);
  return isFound ? 0 : 1;
}

async function search(terminal: Terminal, level: OpenLevel, flags: FindFlags): Promise<Answer> {
  if (flags.graph) return searchGraph(level, flags);
  if (!flags.mesh) return searchGrid(level, flags);
  const { searchMesh, lostOnMesh } = await import('../search/mesh.js');
  const answer = searchMesh(level, flags);
  const lost = lostOnMesh(level);
  if (lost.length > 0) terminal.warn(`note: a mesh leaves out ${lost.join(', ')}`);
  return answer;
}
