import { GridFinder, type Point } from 'pathwright';
import { Crowd, type Agent, type CrowdSnapshot, type SendOptions } from 'pathwright/agents';
import { isBetween } from '../shared/numbers.js';
import { BRIDGE, makeValley, WIDTH } from './valley.js';

export const KINDS = {
  soldier: { radius: 0.3, maxSpeed: 3, mass: 1, health: 10, range: 0.45, damage: 1 },
  archer: { radius: 0.28, maxSpeed: 3, mass: 1, health: 5, range: 4, damage: 0.7 },
  knight: { radius: 0.42, maxSpeed: 4, mass: 4, health: 24, range: 0.45, damage: 2 },
};
export const BARRICADES = 12;
/** A unit attacks an enemy this near, strikes once in this many ticks, and obeys an order for this many seconds. */
const SIGHT = 6;
const SWING = 40;
const OBEDIENCE = 4;
/** The red companies set out at these seconds. The last stays at home. */
const SALLIES = [12, 30, 48];

export type Team = 'blue' | 'red';
/** Plain data, so that the crowd's snapshot holds it too. */
export interface Soldier {
  readonly kind: keyof typeof KINDS;
  readonly company: number;
  health: number;
  /** Until this time it ignores enemies who are not in its way, so that it can be ordered out of a fight. */
  obeysUntil: number;
}
export type Unit = Agent<Soldier>;

export interface Blow {
  readonly from: Point;
  readonly to: Point;
  readonly kind: 'arrow' | 'cut' | 'death' | 'order';
  readonly time: number;
}

const gap = (a: Point, b: Point): number => Math.sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));

/** A hundred against a hundred, across a river. All that lasts is in the crowd and the map. */
export class Skirmish {
  readonly grid = makeValley();
  readonly crowd = new Crowd<Soldier>({
    finder: new GridFinder(this.grid, { diagonals: 'no-corner-cutting' }),
    canPush: (a, b) => a.team === b.team,
    maxFrame: 0.1,
  });
  readonly selected = new Set<Unit>();
  formation: SendOptions['formation'] = 'line';
  blows: Blow[] = [];
  private saved: { crowd: CrowdSnapshot; barricades: Point[] } | undefined;

  constructor() {
    for (const team of ['blue', 'red'] as const) {
      for (let i = 0; i < 100; i++) {
        const [company, rank, file] = [Math.floor(i / 25), Math.floor((i % 25) / 5), i % 5];
        const kind = company === 0 && rank < 2 ? 'knight' : rank > 2 ? 'archer' : 'soldier';
        const { radius, maxSpeed, mass, health } = KINDS[kind];
        const x = (company < 2 ? 12.5 : 6) - rank * 0.95;
        const y = (company % 2 === 0 ? 13.5 : 19.5) + file * 0.95;
        const place = team === 'blue' ? { x, y } : { x: WIDTH - x, y, heading: Math.PI };
        const data = { kind, company, health, obeysUntil: 0 } as const;
        this.crowd.add({ ...place, team, radius, maxSpeed, mass, slowedByTerrain: true, data });
      }
    }
    this.crowd.on('tick', ({ seconds }) => this.tick(Math.round(this.crowd.time / seconds)));
  }

  get outcome(): 'won' | 'lost' | undefined {
    return this.army('red').length === 0 ? 'won' : this.army('blue').length === 0 ? 'lost' : undefined;
  }

  get hasSave(): boolean {
    return this.saved !== undefined;
  }

  army(team: Team): Unit[] {
    return this.crowd.agents.filter((unit) => unit.team === team);
  }

  update(seconds: number): void {
    if (!this.outcome) this.crowd.step(seconds);
    this.blows = this.blows.filter(({ time }) => this.crowd.time - time < 0.8);
  }

  selectBox(a: Point, b: Point): void {
    this.selected.clear();
    for (const unit of this.army('blue')) if (isBetween(unit, a, b)) this.selected.add(unit);
  }

  /** Selects the company under a tap, surrounds the enemy there, or else marches there. If it cannot, it says why. */
  tap(at: Point, reach: number): string | undefined {
    const [unit] = this.crowd.near(at, reach) as (Unit | undefined)[];
    const units = [...this.selected];
    if (unit?.team === 'blue') {
      this.selected.clear();
      for (const mate of this.army('blue'))
        if (mate.data.company === unit.data.company) this.selected.add(mate);
      return undefined;
    }
    if (units.length === 0) return 'Nobody is selected. Tap a blue unit first, or drag a box round several.';
    for (const { data } of units) data.obeysUntil = this.crowd.time + OBEDIENCE;
    if (unit) this.crowd.surround(units, unit);
    else {
      for (const place of this.crowd.send(units, at, { formation: this.formation, spacing: 0.95 }))
        this.show('order', place, place);
    }
    return undefined;
  }

  /** Builds a barricade on open ground, or takes one down. If it can do neither, it says why. */
  build(at: Point): string | undefined {
    const { grid } = this;
    const cell = this.crowd.cellAt(at);
    const terrain = grid.contains(cell) && grid.terrainAt(cell);
    if (terrain !== 'B' && terrain !== '.') return 'A barricade can only stand on grass.';
    if (terrain === '.' && grid.cellsWith('B').length >= BARRICADES)
      return `All ${BARRICADES} barricades are in use. Tap one to take it down.`;
    grid.setTerrain(cell, terrain === 'B' ? '.' : 'B');
    return undefined;
  }

  save(): void {
    this.saved = { crowd: this.crowd.snapshot(), barricades: this.grid.cellsWith('B') };
  }

  /** The map goes back first, then the crowd. */
  load(): void {
    const { grid, saved } = this;
    if (saved === undefined) return;
    for (const cell of grid.cellsWith('B')) grid.setTerrain(cell, '.');
    for (const cell of saved.barricades) grid.setTerrain(cell, 'B');
    this.crowd.restore(saved.crowd);
    this.blows = [];
  }

  private tick(ticks: number): void {
    const company = SALLIES.indexOf(ticks / 60);
    if (company >= 0) {
      const units = this.army('red').filter(({ data }) => data.company === company);
      const formation = (['wedge', 'line', 'column'] as const)[company];
      this.crowd.send(
        units,
        { x: BRIDGE.x - 15, y: BRIDGE.y + 6 * (company - 1) },
        { formation, spacing: 0.95 },
      );
    }
    // Each unit thinks on a tick of its own.
    for (const unit of this.crowd.agents)
      if (!unit.isRemoved && (ticks + unit.id) % SWING === 0) this.think(unit);
  }

  private think(unit: Unit): void {
    const { data, blockedBy } = unit;
    const { range, damage } = KINDS[data.kind];
    const foes = this.crowd.near(unit, SIGHT).filter(({ team }) => team !== unit.team);
    const isBarred = blockedBy !== undefined && blockedBy.team !== unit.team;
    if (!isBarred && this.crowd.time < data.obeysUntil) return;
    const foe = isBarred ? blockedBy : (foes[0] as Unit | undefined);
    if (foe === undefined) return unit.reason === 'no-target' ? unit.stop() : undefined;
    const reach = unit.radius + foe.radius + range;
    if (gap(unit, foe) > reach) return unit.goTo(foe, { within: reach - 0.1 });
    unit.stop();
    this.show(data.kind === 'archer' ? 'arrow' : 'cut', unit, foe);
    // The reds hit a little harder, so the blues must use the ground.
    foe.data.health -= damage * (unit.team === 'red' ? 1.1 : 1);
    if (foe.data.health > 0) return;
    this.show('death', foe, foe);
    this.selected.delete(foe);
    this.crowd.remove(foe);
  }

  private show(kind: Blow['kind'], from: Point, to: Point): void {
    this.blows.push({
      kind,
      from: { x: from.x, y: from.y },
      to: { x: to.x, y: to.y },
      time: this.crowd.time,
    });
  }
}
