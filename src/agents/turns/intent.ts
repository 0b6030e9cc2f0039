import type { Zone } from '../../core/zones.js';

/** Walk along `path`. */
export interface MoveIntent<Place> {
  readonly type: 'move';
  /** Where the move ends. */
  readonly to: Place;
  /** Every place from where the unit stands to `to`, both included. */
  readonly path: Place[];
  /** The move points spent on reaching each place of `path`, for a game that cuts the move short. */
  readonly costs: number[];
  /** The move points spent in all. A zone that ends the move takes all that are left. */
  readonly cost: number;
  /** The way the unit faces at the end; undefined on a graph. */
  readonly heading: string | undefined;
  /** The count of diagonals to resume the move with; undefined unless their costs alternate. */
  readonly diagonalsTaken?: number;
}

/** Attack one of the turn's `targets`: the very object that was passed in. */
export interface AttackIntent<Target> {
  readonly type: 'attack';
  readonly target: Target;
  readonly cost: 0;
}

/** Do nothing: the unit is at its goal, other units are in its way, it has no route, or it cannot pay for a step. */
export interface WaitIntent {
  readonly type: 'wait';
  readonly reason: 'arrived' | 'blocked' | 'unreachable' | 'no-points';
  readonly cost: 0;
}

/** What a unit means to do with its turn. Nothing has happened until the game applies it. */
export type Intent<Place, Target = Place> = MoveIntent<Place> | AttackIntent<Target> | WaitIntent;

/** What a unit is to reckon with on its turn. On a grid, any object with `x` and `y` is a place. */
export interface Turn<Place, Target = Place> {
  /** Units to walk round or wait behind. The deciding unit may be among them. */
  readonly blockers?: Iterable<Place>;
  /**
   * Units to attack when they stand in the next cell. Routes do not avoid them. They may be among the blockers too.
   *
   * The goal is attacked only if it is among them. It may then be solid terrain, such as a building. Units bar
   * diagonal steps as walls do, so a target at a corner that the next step would cut is attacked too.
   */
  readonly targets?: Iterable<Target>;
  /** Zones of control: places that end a move, or cost extra to leave. */
  readonly zones?: Iterable<Zone<Place>>;
  /** The move points that the unit has. It never spends more. Leave it out for a fresh turn. */
  readonly points?: number;
  /** The way the unit faces, for a finder with a `turnCost`. */
  readonly heading?: string;
  /** The diagonals that it has taken so far, where their costs alternate. Leave it out to begin a new count. */
  readonly diagonalsTaken?: number;
}

/** Decides turns for one kind of unit. A whole horde can share it. */
export interface TurnTaker<Place> {
  decide<Target extends Place = Place>(
    from: Place,
    goal: Place,
    turn?: Turn<Place, Target>,
  ): Intent<Place, Target>;
}

export function waiting(reason: WaitIntent['reason']): WaitIntent {
  return { type: 'wait', reason, cost: 0 };
}
