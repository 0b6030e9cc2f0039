/**
 * Random worlds, each with a twin as plain data for the reference. The twin has the floors side by side in one
 * rectangle, with a column of wall after each.
 */
import { Grid, GridFinder } from 'pathwright';
import { World, WorldFinder } from 'pathwright/world';
import { cellsOf, headingsOf, key, neighbourOf, opposite, rulesOf } from '../support/reference.js';
import { DIAGONALS, dice } from '../support/worlds.js';

export const EFFORT = Number(process.env.PATHWRIGHT_EFFORT ?? 1);

const HEADINGS = headingsOf({ kind: 'square' });
const EDGES = ['east', 'south', 'west', 'north'];

function emptyTwin(width, height, costs) {
  const shape = { kind: 'square', wrap: 'none', origin: { x: 0, y: 0 }, cellSize: { width: 1, height: 1 } };
  const twin = { ...shape, width, height, costs, terrain: {}, oneWay: {}, sideCosts: {}, links: [] };
  for (const at of cellsOf(twin)) twin.terrain[key(at)] = '#';
  return { ...twin, walls: new Set() };
}

function gridOf(twin) {
  const terrain = cellsOf(twin).map((at) => twin.terrain[key(at)]);
  const grid = Grid.fromArray(terrain, twin.width, { costs: twin.costs });
  const parse = (name) => {
    const [x, y, heading] = name.split(/[, ]/);
    return [{ x: Number(x), y: Number(y) }, heading];
  };
  const entriesOf = (rules) => Object.entries(rules).filter(([, rule]) => rule !== undefined);
  for (const [name, headings] of entriesOf(twin.oneWay)) grid.setOneWay(parse(name)[0], headings);
  for (const [name, cost] of entriesOf(twin.sideCosts)) grid.setSideCost(...parse(name), cost);
  for (const [at, heading] of [...twin.walls].map(parse))
    grid.setWallBetween(at, neighbourOf(twin, at, heading));
  for (const { from, to, cost, oneWay } of twin.links) grid.addLink(from, to, { cost, oneWay });
  return grid;
}

/**
 * @param richness The chance of each unusual option.
 * @param largest The longest side of a floor.
 * @param given Finder options that are not left to chance.
 */
export function randomWorld(seed, { richness = 0.25, largest = 10, given = {} } = {}) {
  const { below, chance, pick } = dice(seed);
  const rare = () => chance(richness);
  const chunkSize = pick(largest > 32 ? [5, 16, 32, 40] : [1, 2, 3, 5, 8]);
  const isEndless = chance(0.5);
  const side = () => chunkSize * Math.ceil((2 + below(largest)) / chunkSize);
  const [width, height] = [side(), side()];
  const floors = [0, -1, 7].slice(0, 1 + below(3));
  // Most lie astride the seams of a finder's pages too.
  const near = () =>
    chunkSize * Math.floor((pick([0, 0, 3_200_000, -64_000_000]) - below(largest)) / chunkSize);
  const [left, top] = [near(), near()];
  const toWorld = ({ x, y }) => ({
    x: left + (x % (width + 1)),
    y: top + y,
    z: floors[Math.floor(x / (width + 1))],
  });
  const toTwin = ({ x, y, z }) => ({ x: x - left + floors.indexOf(z) * (width + 1), y: y - top });

  const costs = { '.': pick([1, 1, 0.3, 7]), '#': Infinity, '~': 5, '=': 0.1, M: 2000 };
  const twin = emptyTwin(floors.length * (width + 1), height, { ...costs });
  const cells = cellsOf(twin).filter(({ x }) => x % (width + 1) < width);
  const point = () => pick(cells);
  const wallShare = pick(largest > 16 ? [0, 0.01, 0.04, 0.15] : [0, 0.05, 0.15, 0.3]);
  const grounds = rare() || rare() ? ['.', '.', '.', '~', pick(['=', 'M', '~'])] : ['.'];
  const isNoisy = largest <= 16 && chance(0.5);
  const hasRule = Array.from({ length: 4 }, rare);
  const leastCost = Math.min(...grounds.map((ground) => costs[ground]));

  function randomPiece(across, down, isGenerated) {
    const piece = emptyTwin(across, down, costs);
    const all = cellsOf(piece);
    const ground = pick(grounds);
    for (const at of all) piece.terrain[key(at)] = chance(wallShare) ? '#' : isNoisy ? pick(grounds) : ground;
    const rules = [
      (at) => (piece.oneWay[key(at)] = HEADINGS.filter(() => chance(0.4))),
      (at) =>
        (piece.sideCosts[`${key(at)} ${pick(HEADINGS)}`] = pick([
          isGenerated ? leastCost : 0.02,
          9,
          Infinity,
        ])),
      (at, heading = pick(EDGES), other = neighbourOf(piece, at, heading)) =>
        other && piece.walls.add(`${key(at)} ${heading}`).add(`${key(other)} ${opposite(heading)}`),
      (from, to = pick(all), span = Math.abs(from.x - to.x) + Math.abs(from.y - to.y)) =>
        piece.links.push({
          from,
          to,
          cost: isGenerated ? span * leastCost : pick([0, 0.5, 3]),
          oneWay: chance(0.3),
        }),
    ].filter((_, i) => hasRule[i]);
    for (const rule of rules) for (let i = below(Math.min(4, all.length + 1)); i > 0; i--) rule(pick(all));
    return piece;
  }

  /** Lays a piece over the twin. */
  function lay(piece, corner) {
    const moved = ({ x, y }) => ({ x: x + corner.x, y: y + corner.y });
    const covered = new Set(cellsOf(piece).map((at) => key(moved(at))));
    const copy = (rules, from, to) => (twin[rules][to] = piece[rules][from]);
    for (const at of cellsOf(piece)) {
      const [from, to] = [key(at), key(moved(at))];
      copy('terrain', from, to);
      copy('oneWay', from, to);
      for (const heading of hasRule[1] ? HEADINGS : [])
        copy('sideCosts', `${from} ${heading}`, `${to} ${heading}`);
      for (const heading of hasRule[2] ? EDGES : []) {
        const other = neighbourOf(twin, moved(at), heading);
        for (const wall of other ? [`${to} ${heading}`, `${key(other)} ${opposite(heading)}`] : [])
          twin.walls[piece.walls.has(`${from} ${heading}`) ? 'add' : 'delete'](wall);
      }
    }
    twin.links = twin.links.filter(
      ({ from, to, added }) => added || !(covered.has(key(from)) || covered.has(key(to))),
    );
    twin.links.push(...piece.links.map((link) => ({ ...link, from: moved(link.from), to: moved(link.to) })));
  }

  const chunks = new Map();
  const nameOf = ({ x, y, z }) => `${x} ${y} ${z}`;
  const generate = (corner) => chunks.get(nameOf(corner));
  const world = new World({ chunkSize, ...(isEndless && { generate, leastCost }) });

  function paste(corner, across, down) {
    const piece = randomPiece(across, down, false);
    lay(piece, corner);
    world.paste(gridOf(piece), toWorld(corner));
  }
  function pasteAnywhere() {
    const [across, down] = [1 + below(width), 1 + below(height)];
    const x = below(width - across + 1) + below(floors.length) * (width + 1);
    paste({ x, y: below(height - down + 1) }, across, down);
  }
  function addLink(from = point(), to = point()) {
    const rules = { cost: pick([0, 0.5, 3]), oneWay: chance(0.3) };
    twin.links.push({ from, to, ...rules, added: world.addLink(toWorld(from), toWorld(to), rules) });
  }
  function removeLink(link = twin.links.find(({ added }) => added)) {
    if (link) world.removeLink(link.added);
    twin.links = twin.links.filter((other) => other !== link);
  }
  const paint = (at, terrain) => world.setTerrain(toWorld(at), (twin.terrain[key(at)] = terrain));
  const repaint = () => paint(point(), chance(0.5) ? '#' : pick(grounds));
  const cheapest = isEndless && grounds.includes('~') ? leastCost : 0.05;
  const reprice = () => world.setCost('~', (twin.costs['~'] = pick([cheapest, cheapest + 3, Infinity])));

  for (const corner of cells) {
    const x = corner.x % (width + 1);
    if (isEndless && x % chunkSize === 0 && corner.y % chunkSize === 0) {
      const piece = randomPiece(chunkSize, chunkSize, true);
      lay(piece, corner);
      chunks.set(nameOf(toWorld(corner)), gridOf(piece));
    } else if (!isEndless && x === 0 && corner.y === 0) paste(corner, width, height - below(2));
  }
  for (let i = below(4); i > 0; i--) pasteAnywhere();
  for (let i = floors.length > 1 || rare() ? pick([1, 3, 6, 60]) : 0; i > 0; i--) addLink();

  const rules = {
    diagonals: pick(DIAGONALS),
    ...(rare() && { size: { width: 1 + below(3), height: 1 + below(2) } }),
    ...(rare() && { costs: { '~': pick([0.5, Infinity]), M: 1 } }),
    ...(rare() && { ties: 'few-turns' }),
    ...(chance(richness / 2) && { turnCost: pick([0.25, 2]) }),
    ...(chance(richness / 2) && { diagonalCost: pick([1, 1.5, 2, 3, 'alternating']) }),
    ...(chance(richness / 4) && { algorithm: pick(['astar', 'dijkstra']) }),
    ...(chance(richness / 4) && { canStep: (a, b) => (a.x + 3 * a.y + 5 * b.x + b.y) % 7 !== 0 }),
    ...(chance(richness / 4) && {
      stepCost: (a, b, cost) => (b.y < a.y ? 0.05 : (a.x + b.y) % 9 === 4 ? Infinity : cost + 0.05),
      ...(chance(0.5) && { leastStepCost: 0.05 }),
    }),
    ...given,
  };
  const options = { ...rules };
  for (const name of ['canStep', 'stepCost'])
    if (rules[name]) options[name] = (a, b, cost) => rules[name](toTwin(a), toTwin(b), cost);

  return {
    ...{ world, twin, options, cells, point, paint, toWorld, toTwin, below, chance, pick, rare },
    finder: new WorldFinder(world, options),
    edit: () => pick([repaint, repaint, repaint, repaint, pasteAnywhere, addLink, removeLink, reprice])(),
    unload: () => world.unload(() => chance(0.5)),
    /** The reference's view of the world as it is now, which later edits leave alone. */
    rules: (query = {}) => rulesOf(structuredClone(twin), { ...rules, ...query }),
    /** A finder on one big grid of the world as it is now. */
    packed: () => new GridFinder(gridOf(twin), rules),
  };
}
