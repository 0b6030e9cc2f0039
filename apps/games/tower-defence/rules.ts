/** The game without its picture. Positions are in the pixels of the maze's layout. */
import type { Point } from 'pathwright';
import type { Level } from 'pathwright/formats';
import { distance, isSame, lerp } from '../shared/numbers.js';
import { Maze } from './maze.js';
import {
  CREEPS,
  GROWTH,
  REFUND,
  STARTING,
  STEP,
  TILE,
  TOP_RANK,
  TOWERS,
  WAVE_BONUS,
  WAVES,
  type CreepKind,
  type TowerKind,
} from './tuning.js';

export interface Creep {
  readonly kind: CreepKind;
  readonly fullHealth: number;
  health: number;
  at: Point;
  /** The step under way: its two cells, what it costs, and how much of that is walked. */
  from: Point;
  to: Point;
  cost: number;
  walked: number;
  /** Seconds left at half speed. */
  chill: number;
}

export interface Tower {
  readonly kind: TowerKind;
  readonly cell: Point;
  readonly at: Point;
  rank: number;
  spent: number;
  reload: number;
  target?: Creep;
}

export interface Shot {
  readonly tower: Tower;
  readonly target: Creep;
  at: Point;
}

/** Something that happened, for the scene to show. */
export type GameEvent = { type: 'hit'; shot: Shot } | { type: 'killed' | 'escaped'; creep: Creep };

const SHOT_SPEED = 10 * TILE;
const SPAWN_GAP = 0.7;
/** On a level with a longer way than this many steps, creeps hurry. */
const LONGEST_WALK = 60;

export const rangeOf = (kind: TowerKind, rank = 1): number => TOWERS[kind].range * (0.88 + 0.12 * rank);

export class DefenceGame {
  readonly maze: Maze;
  readonly towers = new Set<Tower>();
  readonly creeps = new Set<Creep>();
  readonly shots = new Set<Shot>();
  gold = STARTING.gold;
  lives = STARTING.lives;
  /** The waves started so far. */
  wave = 0;
  phase: 'building' | 'wave' | 'won' | 'lost' = 'building';
  private waiting: CreepKind[] = [];
  private untilSpawn = 0;
  /** The cost of a typical step, so that levels with any scale of costs play at a like speed. */
  private readonly pace: number;

  constructor(
    level: Level,
    private readonly report: (event: GameEvent) => void = () => {},
  ) {
    const { field, spawns } = (this.maze = new Maze(level));
    this.pace = field.distanceAt(spawns[0]) / Math.min(field.pathFrom(spawns[0]).length - 1, LONGEST_WALK);
  }

  towerAt(cell: Point): Tower | undefined {
    return [...this.towers].find((tower) => isSame(tower.cell, cell));
  }

  /** The price of a new tower, or of upgrading the one that is there. */
  priceAt(cell: Point, kind: TowerKind): number {
    const tower = this.towerAt(cell);
    return tower ? TOWERS[tower.kind].price * 2 ** tower.rank : TOWERS[kind].price;
  }

  /** Why {@link build} would refuse; undefined if it would not. */
  refusal(cell: Point, kind: TowerKind): string | undefined {
    const { maze } = this;
    const tower = this.towerAt(cell);
    if (!maze.level.grid.contains(cell)) return 'That is off the map.';
    if (tower?.rank === TOP_RANK) return 'That tower is fully upgraded.';
    if (!tower) {
      const creeps = [...this.creeps];
      if ([...maze.spawns, ...maze.exits].some((end) => isSame(end, cell)))
        return 'Nests and the keep must stay clear.';
      if (creeps.some(({ from, to }) => isSame(from, cell) || isSame(to, cell)))
        return 'A creep is in the way.';
      if (maze.cutsOff(cell, maze.spawns)) return 'That would seal off the keep. Leave the creeps a way.';
      if (
        maze.cutsOff(
          cell,
          creeps.map(({ to }) => to),
        )
      )
        return 'That would trap a creep.';
    }
    const price = this.priceAt(cell, kind);
    return price > this.gold ? `That costs ${price} gold, and you have ${this.gold}.` : undefined;
  }

  /** Builds a tower, or upgrades the one that is there. If it cannot, it changes nothing and says why. */
  build(cell: Point, kind: TowerKind): string | undefined {
    const refusal = this.refusal(cell, kind);
    if (refusal) return refusal;
    const price = this.priceAt(cell, kind);
    const tower = this.towerAt(cell) ?? {
      kind,
      cell,
      at: this.maze.layout.toPixel(cell),
      rank: 0,
      spent: 0,
      reload: 0,
    };
    this.gold -= price;
    tower.spent += price;
    tower.rank++;
    this.towers.add(tower);
    this.maze.setBlocked(cell, true);
    return undefined;
  }

  refundFor(tower: Tower): number {
    return Math.floor(tower.spent * (this.phase === 'wave' ? REFUND : 1));
  }

  sell(tower: Tower): void {
    this.gold += this.refundFor(tower);
    this.towers.delete(tower);
    this.maze.setBlocked(tower.cell, false);
  }

  startWave(): void {
    if (this.phase !== 'building') return;
    this.phase = 'wave';
    this.waiting = Object.entries(WAVES[this.wave++]).flatMap(([kind, count]) => Array(count).fill(kind));
  }

  /** Plays `STEP` seconds. */
  step(): void {
    for (const shot of this.shots) this.fly(shot);
    if (this.phase !== 'wave') return;
    if ((this.untilSpawn -= STEP) <= 0) this.spawn();
    for (const creep of this.creeps) this.walk(creep);
    for (const tower of this.towers) this.fire(tower);
    if (this.lives === 0) this.phase = 'lost';
    else if (this.creeps.size + this.waiting.length === 0) {
      this.gold += WAVE_BONUS;
      this.phase = this.wave === WAVES.length ? 'won' : 'building';
    }
  }

  private spawn(): void {
    const kind = this.waiting.shift();
    if (!kind) return;
    const { spawns, layout } = this.maze;
    const cell = spawns[this.waiting.length % spawns.length];
    const health = CREEPS[kind].health * GROWTH ** (this.wave - 1);
    const step = { from: cell, to: cell, cost: 0, walked: 0 };
    this.creeps.add({ kind, health, fullHealth: health, at: layout.toPixel(cell), chill: 0, ...step });
    this.untilSpawn = (SPAWN_GAP * CREEPS.beetle.speed) / CREEPS[kind].speed;
  }

  /** A creep keeps no path. At each cell it asks the field for the next, so it sees every new tower. */
  private walk(creep: Creep): void {
    const { field, layout } = this.maze;
    creep.chill -= STEP;
    creep.walked += CREEPS[creep.kind].speed * this.pace * STEP * (creep.chill > 0 ? 0.5 : 1);
    while (creep.walked >= creep.cost) {
      const next = field.next(creep.to);
      if (!next) {
        this.creeps.delete(creep);
        this.lives = Math.max(0, this.lives - CREEPS[creep.kind].lives);
        return this.report({ type: 'escaped', creep });
      }
      creep.walked -= creep.cost;
      creep.cost = field.distanceAt(creep.to) - field.distanceAt(next);
      [creep.from, creep.to] = [creep.to, next];
    }
    const [from, to] = [layout.toPixel(creep.from), layout.toPixel(creep.to)];
    // A link, or a wrapped edge, is a leap.
    creep.at = distance(from, to) > 1.5 * TILE ? from : lerp(from, to, creep.walked / creep.cost);
  }

  /** Aims at the creep in range that has the least way to go. */
  private fire(tower: Tower): void {
    const left = ({ to, cost, walked }: Creep): number => this.maze.field.distanceAt(to) + cost - walked;
    const near = this.creepsNear(tower.at, rangeOf(tower.kind, tower.rank));
    tower.target = near.sort((a, b) => left(a) - left(b)).at(0);
    tower.reload -= STEP;
    if (!tower.target || tower.reload > 0) return;
    tower.reload = TOWERS[tower.kind].reload;
    this.shots.add({ tower, target: tower.target, at: tower.at });
  }

  private fly(shot: Shot): void {
    const { tower, target } = shot;
    const share = (SHOT_SPEED * STEP) / distance(shot.at, target.at);
    shot.at = lerp(shot.at, target.at, Math.min(share, 1));
    if (share < 1) return;
    this.shots.delete(shot);
    this.report({ type: 'hit', shot });
    const { damage, splash, chill } = TOWERS[tower.kind];
    for (const creep of splash > 0 ? this.creepsNear(shot.at, splash) : [target]) {
      creep.chill = Math.max(creep.chill, chill * tower.rank);
      creep.health -= damage * 2.7 ** (tower.rank - 1);
      if (creep.health > 0 || !this.creeps.delete(creep)) continue;
      this.gold += CREEPS[creep.kind].bounty;
      this.report({ type: 'killed', creep });
    }
  }

  private creepsNear(at: Point, radius: number): Creep[] {
    return [...this.creeps].filter((creep) => distance(creep.at, at) <= radius);
  }
}
