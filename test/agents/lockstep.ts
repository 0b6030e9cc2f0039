import { CostLayer, flowField, Grid, GridFinder } from 'pathwright';
import * as agents from 'pathwright/agents';
import { Graph, GraphFinder } from 'pathwright/graph';
import { HexFinder, HexGrid } from 'pathwright/hex';
import { NavMesh, NavMeshFinder } from 'pathwright/navmesh';
import { seededRandom } from 'pathwright/random';

/** A game that uses all that a crowd has, for tests of determinism. It runs in any engine, so it imports nothing else. */

export const WORLDS = ['grid', 'wrapped', 'hexes', 'mesh', 'graph'];
export const FRAMES = 480;
const [WIDTH, HEIGHT] = [30, 18];
const isWall = (x, y) => (x >= 14 && x < 17 && y !== 4 && y !== 13) || (y === 1 && x >= 17 && x < 21);
const square = (x, y, side) => [
  { x, y },
  { x: x + side, y: y + 0.1 },
  { x: x + side, y: y + side },
  { x, y: y + side },
];

/** A finder, and what edits its map at a frame. */
function worldOf(kind) {
  const wrap = kind === 'wrapped' ? 'both' : 'none';
  const grid = kind === 'hexes' ? new HexGrid(WIDTH, HEIGHT + 4) : new Grid(WIDTH, HEIGHT, { wrap });
  for (const cell of grid.cellsWith('.')) {
    if (isWall(cell.x, cell.y)) grid.setTerrain(cell, '#');
    else if (cell.x > 20 && cell.x < 24 && cell.y > 6) grid.setTerrain(cell, '3');
  }
  if (kind === 'mesh') {
    const mesh = NavMesh.fromGrid(grid, { radius: 0.3 });
    return {
      finder: new NavMeshFinder(mesh),
      edit: (frame) => frame % 97 === 50 && mesh.addObstacle(square(frame / 18, 8, 2)),
    };
  }
  if (kind === 'graph') {
    const graph = new Graph();
    for (let i = 0; i < 24; i++)
      graph.addNode(i, { x: 2 + 5 * (i % 6), y: 1 + 5 * Math.floor(i / 6) + (i % 3) / 7 });
    const edges = graph.linkVisible(() => true, { maxDistance: 6 });
    return {
      finder: new GraphFinder(graph),
      edit: (frame) => frame % 31 === 0 && graph.setCost(edges[frame % edges.length], Infinity),
    };
  }
  grid.addLink({ x: 12, y: 9 }, { x: 18, y: 9 }, { name: 'ladder' });
  const danger = new CostLayer(grid);
  const options = { layers: [danger] };
  const finder =
    kind === 'hexes'
      ? new HexFinder(grid, options)
      : new GridFinder(grid, { ...options, diagonals: 'always' });
  const edit = (frame) => {
    if (frame % 97 === 50)
      for (let i = 0; i < 9; i++)
        grid.setTerrain({ x: Math.floor(frame / 18) + (i % 3), y: 7 + Math.floor(i / 3) }, '#');
    if (frame > 200 && frame < 230)
      danger.avoid([{ x: frame - 200, y: 2 }], { cost: 1, radius: 3, falloff: 'quadratic' });
  };
  return { finder, edit, field: flowField(finder, { x: 27, y: 2 }) };
}

/** A behaviour of the game's own, with state. */
const zigzag = (agent) => {
  const state = agent.remember({ ticks: 0 });
  return (velocity) => {
    velocity.x = ++state.ticks % 80 < 40 ? 2 : -2;
  };
};

export class LockstepGame {
  readonly log = [];
  readonly player = { x: 5, y: 5 };

  /** @param frame The map is made as it is before this frame, with no agents unless that is the first. */
  constructor(kind, frame = 0, options = {}) {
    const { finder, edit, field } = worldOf(kind);
    for (let past = 0; past < frame; past++) edit(past);
    const crowd = new agents.Crowd({
      finder,
      searchBudget: 120,
      canPush: (a, b) => a.team === b.team || b.team === undefined || a.mass > 2,
      crossing: () => ({ seconds: 0.7 }),
      ...options,
    });
    Object.assign(this, { finder, edit, field, crowd, frame });
    crowd.register('player', this.player);
    crowd.register('zigzag', zigzag);
    if (field) crowd.register('field', field);
    for (const kind of ['arrive', 'blocked', 'waypoint', 'board', 'link'])
      crowd.on(kind, ({ agent, reason, link }) =>
        this.log.push([this.frame, kind, agent.id, reason ?? link?.name]),
      );
  }

  /** One frame, of a length that is no whole number of ticks. */
  play() {
    const { crowd, frame } = this;
    Object.assign(this.player, { x: 5 + frame / 25, y: 5 + (frame % 120) / 30 });
    if (frame === 0) this.deploy();
    if (frame === 150) crowd.remove(crowd.get(3));
    if (frame === 160)
      crowd.add({ x: 15.5, y: 8.5, radius: 0.3 }).goTo([
        { x: 3, y: 3 },
        { x: 26, y: 15 },
      ]);
    if (frame > 170 && frame < 260) crowd.get(12).goTo({ x: 2.5 + (frame % 3) / 20, y: 4.5 });
    if (frame === 280)
      crowd.surround(
        [0, 1, 2, 4, 5].map((id) => crowd.get(id)),
        crowd.get(13),
      );
    crowd.step(1 / 45);
    this.edit(this.frame++);
  }

  /** All that a game could read, with every bit of each number. */
  get state() {
    const fields = (agent) => [
      agent.id,
      agent.x,
      agent.y,
      agent.vx,
      agent.vy,
      agent.heading,
      agent.distance,
      agent.bearing,
      agent.status,
      agent.reason,
      agent.blockedBy?.id,
      agent.path,
      agent.data,
    ];
    return JSON.stringify([this.crowd.time, this.crowd.agents.map(fields)]);
  }

  private deploy() {
    const { crowd, player, field } = this;
    const { blend, when, near, far, patrol, pursue, wander, separation, alignment, cohesion, keepOffWalls } =
      agents;
    const random = seededRandom(5);
    const add = (x, y, more = {}) =>
      crowd.add({ x, y, radius: 0.3, heading: 6 * random(), turnRate: 5 + 9 * random(), ...more });
    const squad = (x, y, count, more) =>
      Array.from({ length: count }, (_, i) => add(x + (i % 3), y + Math.floor(i / 3), more));
    crowd.send(squad(8.5, 3.5, 6, { team: 'red' }), { x: 26.5, y: 4.5 });
    crowd.send(
      squad(20.5, 12.5, 6, { team: 'blue', mass: 2 }),
      { x: 4.5, y: 14.5 },
      { formation: 'wedge', alongside: agents.flee(player, { within: 2 }) },
    );
    for (const agent of squad(18.5, 3.5, 5, { team: 'red', data: { hp: 9 } }))
      agent.goTo({ x: 3.5, y: 4.5 }, { within: 1.5 });
    for (const agent of squad(10.5, 9.5, 3, { slowedByTerrain: true })) agent.goTo({ x: 25.5, y: 9.5 });
    const flock = blend(wander(), separation(), alignment(), cohesion(), [keepOffWalls(), 2]);
    for (const agent of squad(2.5, 9.5, 4, {})) agent.steer(flock);
    const rounds = patrol(
      [
        { x: 3.5, y: 1.5 },
        { x: 11.5, y: 1.5 },
        { x: 11.5, y: 16.5 },
      ],
      { mode: 'once' },
    );
    add(1.5, 1.5).steer(when(near(player, 2), pursue(player), rounds, { until: far(player, 3) }));
    add(26.5, 16.5).steer(
      blend(zigzag, agents.evade(crowd.get(7), { within: 5 }), agents.drive({ x: 0, y: -0.1 })),
    );
    add(1.5, 16.5).goTo(player);
    add(12.5, 13.5, { avoidance: 'firm' });
    add(28.5, 1.5).steer(field ? agents.arrive({ x: 1.5, y: 0.5 }) : agents.seek(player));
    // A dead end, with two in it who must come out for a third.
    const [end, next, mouth] = [17, 18, 21].map((x) =>
      field ? crowd.centreOf({ x, y: 0 }) : { x: x + 0.5, y: 0.5 },
    );
    for (const { x, y } of [end, next]) add(x, y);
    add(mouth.x, mouth.y, { mass: 3 }).goTo(end);
    if (field) add(2.5, 7.5).follow(field);
  }
}

/** The state at every 40th frame, and the last snapshot's checksum, for each world. */
export function playAll() {
  return WORLDS.map((kind) => {
    const game = new LockstepGame(kind);
    const states = [];
    while (game.frame < FRAMES) {
      game.play();
      if (game.frame % 40 === 0) states.push(game.state);
    }
    return { kind, states, events: JSON.stringify(game.log), checksum: game.crowd.snapshot().checksum };
  });
}
