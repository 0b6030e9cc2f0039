import { fieldOfView, Grid, GridFinder, type Point } from 'pathwright';
import { FootTraffic, RandomWalker, TrafficMover, type Intent, type TurnTaker } from 'pathwright/agents';
import { seededRandom, type Random } from 'pathwright/random';
import { isSame } from '../shared/numbers.js';

export const YARD = Grid.fromText(
  [
    '...........',
    '.##..#..##.',
    '.#.......#.',
    '...##.##...',
    '...#...#...',
    '.#.......#.',
    '...#...#...',
    '...##.##...',
    '.#.......#.',
    '.##..#..##.',
    '...........',
  ].join('\n'),
);
export const GRAVES: readonly Point[] = [0, 10].flatMap((x) => [0, 10].map((y) => ({ x, y })));
export const DIRECTIONS: readonly Point[] = [
  { x: 0, y: -1 },
  { x: 1, y: 0 },
  { x: 0, y: 1 },
  { x: -1, y: 0 },
];
export const DAWN = 50;
export const MOST_CHARGES = 3;
const ARC_RANGE = 4;

export interface Unit {
  x: number;
  y: number;
  health: number;
  readonly fullHealth: number;
}

/** How the undead choose their steps. */
export type Strategy = 'traffic' | 'random';

/** What happened in a turn, for the drawing to act out. */
export type GameEvent =
  { type: 'hit'; by: Unit; target: Unit } | { type: 'arc'; cells: Point[] } | { type: 'recharge' };

const finder = new GridFinder(YARD);
const unitAt = ({ x, y }: Point, health: number): Unit => ({ x, y, health, fullHealth: health });
export const stepsBetween = (a: Point, b: Point): number => Math.abs(a.x - b.x) + Math.abs(a.y - b.y);
const isOpen = (cell: Point): boolean => YARD.contains(cell) && YARD.costAt(cell) < Infinity;
const obstacleAt = (cell: Point): string =>
  YARD.contains(cell) ? 'That is a wall.' : 'That is outside the yard.';

/** One night in the yard. The player acts, and then each of the undead does. A move that is refused costs no turn, and gives the reason. */
export class GeneratorGame {
  readonly generator = unitAt({ x: 5, y: 5 }, 12);
  readonly player = unitAt({ x: 5, y: 6 }, 6);
  readonly traffic = new FootTraffic(YARD, { cost: 1.5 });
  undead: Unit[] = [];
  charges = MOST_CHARGES;
  turn = 0;
  slain = 0;
  /** The grave that the next of the undead climb out of. */
  nextGrave: Point;
  events: GameEvent[] = [];
  private waiting = 0;
  private readonly random: Random;
  private readonly strategies: Record<Strategy, TurnTaker<Point>>;

  constructor(
    public strategy: Strategy = 'traffic',
    seed = 1,
  ) {
    this.random = seededRandom(seed);
    this.nextGrave = this.pickGrave();
    this.strategies = {
      traffic: new TrafficMover(finder, this.traffic),
      random: new RandomWalker(finder, { seed }),
    };
    this.raiseUndead();
  }

  get outcome(): 'won' | 'lost' | undefined {
    if (this.player.health <= 0 || this.generator.health <= 0) return 'lost';
    return this.turn >= DAWN ? 'won' : undefined;
  }

  undeadAt(cell: Point): Unit | undefined {
    return this.undead.find((zombie) => isSame(zombie, cell));
  }

  /** The cells that the player can see, out to a radius. */
  view(radius = Infinity): Point[] {
    return fieldOfView(finder, this.player, radius);
  }

  /** The cells that an arc would pass through, nearest first: those in view that lie straight that way. */
  arcCells(way: Point): Point[] {
    const { x, y } = this.player;
    const away = (cell: Point): number => (cell.x - x) * way.x + (cell.y - y) * way.y;
    return this.view(ARC_RANGE)
      .filter((cell) => away(cell) > 0 && away(cell) === stepsBetween(cell, this.player) && isOpen(cell))
      .sort((a, b) => away(a) - away(b));
  }

  /** The direction in which an arc would reach the undead on this cell, if it can. */
  aimAt(cell: Point): Point | undefined {
    if (this.charges === 0 || !this.undeadAt(cell)) return undefined;
    return DIRECTIONS.find((way) => this.arcCells(way).some((other) => isSame(other, cell)));
  }

  /** The way that the player would walk to a cell; empty if there is none. */
  routeTo(cell: Point): Point[] {
    if (!isOpen(cell)) return [];
    const blockers = [...this.undead, this.generator].filter((unit) => !isSame(unit, cell));
    return finder.find(this.player, cell, { blockers }).path;
  }

  /** Does the natural thing about a cell: waits on it, fires at it, or takes a step towards it. */
  choose(cell: Point): string | undefined {
    if (!isOpen(cell)) return obstacleAt(cell);
    if (isSame(cell, this.player)) return this.wait();
    const aim = this.aimAt(cell);
    if (aim && stepsBetween(cell, this.player) > 1) return this.fire(aim);
    const next = this.routeTo(cell).at(1);
    if (!next) return 'The undead block every way there.';
    return this.step({ x: next.x - this.player.x, y: next.y - this.player.y });
  }

  /** Walks, strikes the undead in the way, or mends the generator and recharges there. */
  step(way: Point): string | undefined {
    const { player, generator } = this;
    const cell = { x: player.x + way.x, y: player.y + way.y };
    if (!isOpen(cell)) return obstacleAt(cell);
    return this.takeTurn(() => {
      const zombie = this.undeadAt(cell);
      if (zombie) this.hit(player, zombie);
      else if (!isSame(cell, generator)) Object.assign(player, cell);
      else {
        this.charges = MOST_CHARGES;
        generator.health = Math.min(generator.fullHealth, generator.health + 1);
        this.events.push({ type: 'recharge' });
      }
    });
  }

  /** Spends a charge on an arc that fells everything in a line. */
  fire(way: Point): string | undefined {
    const cells = this.arcCells(way);
    if (this.charges === 0) return 'You have no charge left. Touch the generator for more.';
    if (cells.length === 0) return 'There is no room for an arc that way.';
    return this.takeTurn(() => {
      this.charges--;
      this.events.push({ type: 'arc', cells });
      for (const zombie of cells.flatMap((cell) => this.undeadAt(cell) ?? [])) zombie.health = 0;
    });
  }

  wait(): undefined {
    return this.takeTurn(() => undefined);
  }

  /** What one of the undead would do as things stand. A random walker does not know until it is its turn. */
  predict(zombie: Unit): Intent<Point, Unit> | undefined {
    return this.strategy === 'random' ? undefined : this.decide(zombie);
  }

  private decide(zombie: Unit): Intent<Point, Unit> {
    const { player, generator, undead } = this;
    return this.strategies[this.strategy].decide(zombie, generator, {
      blockers: undead,
      targets: [player, generator],
    });
  }

  private takeTurn(act: () => void): undefined {
    if (this.outcome) return;
    this.events = [];
    act();
    const standing = this.undead.filter(({ health }) => health > 0);
    this.slain += this.undead.length - standing.length;
    this.undead = standing;
    for (const zombie of this.undead) this.moveUndead(zombie);
    this.traffic.fade(0.04);
    this.turn++;
    this.raiseUndead();
  }

  private moveUndead(zombie: Unit): void {
    const intent = this.decide(zombie);
    if (intent.type === 'attack') this.hit(zombie, intent.target);
    if (intent.type === 'move') Object.assign(zombie, intent.to);
    this.traffic.record(intent);
  }

  private hit(by: Unit, target: Unit): void {
    target.health = Math.max(0, target.health - 1);
    this.events.push({ type: 'hit', by, target });
  }

  /** They come faster as the night wears on, and some are brutes. A grave that is stood on holds them back. */
  private raiseUndead(): void {
    this.waiting += this.turn === 0 ? 1 : 0.3 + (0.35 * this.turn) / DAWN;
    if (this.waiting < 1) return;
    const isHeld = this.undeadAt(this.nextGrave) ?? isSame(this.player, this.nextGrave);
    if (!isHeld) {
      this.waiting--;
      this.undead.push(unitAt(this.nextGrave, this.random() < (0.5 * this.turn) / DAWN ? 2 : 1));
    }
    if (isHeld || this.random() < 0.4) this.nextGrave = this.pickGrave();
  }

  private pickGrave(): Point {
    return GRAVES[Math.floor(this.random() * GRAVES.length)];
  }
}

/** A night with nobody on guard, played to its end: the way to compare strategies. */
export function unguardedGame(strategy: Strategy, seed = 1): GeneratorGame {
  const game = new GeneratorGame(strategy, seed);
  // Inside a wall, the player is out of everyone's way.
  Object.assign(game.player, { x: 1, y: 1 });
  while (!game.outcome) game.wait();
  return game;
}

/** How an unguarded night ended. It names no winner, as the player was not there. */
export function fateOfGenerator({ generator, turn }: GeneratorGame): string {
  return generator.health > 0 ? 'Generator lasts until dawn' : `Generator falls on turn ${turn}`;
}
