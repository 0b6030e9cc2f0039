import { checkNoOptions, unexpected } from '../core/check.js';
import type { Point } from '../geometry/point.js';
import { JumpGraph, type JumpEdge } from './jump-graph.js';
import { SKIN } from './map.js';
import { controlsOf } from './moves.js';
import { throttle, type Body, type Controls } from './physics.js';

/**
 * A character that chases a moving target along a jump graph. It picks its way anew after each edge, and goes as
 * near as it can to a target that is out of reach. If an edit spoils the move under way, it gives that move up,
 * unless it is already in the air.
 */
export class Follower {
  private current: Body;
  private route: readonly JumpEdge[] = [];
  /** The frames of the route's first edge that have been played. */
  private played = 0;
  private goal: Point | undefined = undefined;
  /** The revision of the map that the route was found on. */
  private revision = -1;

  /** @param cell Where it starts. From mid-air it falls first. */
  constructor(
    readonly graph: JumpGraph,
    cell: Point,
    ...extra: []
  ) {
    checkNoOptions('Follower', extra);
    if (!(graph instanceof JumpGraph)) throw unexpected('graph', graph, 'a JumpGraph');
    graph.map.indexOf(cell, 'cell');
    this.current = graph.physics.bodyAt(cell);
  }

  get body(): Body {
    return this.current;
  }

  /** The edge under way, and those that are to follow. Empty once it is as near the target as it can get. */
  get edges(): readonly JumpEdge[] {
    return this.route;
  }

  /**
   * Plays one frame.
   * @param target The feet of what it follows. While they are over a pit, it keeps to their last cell.
   */
  step(target: Point): Body {
    const { graph } = this;
    const goal = graph.cellUnder(target) ?? this.goal;
    const isEdited = this.revision !== graph.map.edits.revision;
    // In the air it is too late to give up a move that an edit has spoilt.
    if (isEdited && this.played > 0 && this.current.footing !== 'air' && !this.canFinish()) this.abandon();
    const controls = this.played > 0 ? this.play() : this.decide(goal, isEdited);
    this.current = graph.physics.step(this.current, controls);
    return this.current;
  }

  /** A follower that goes on from here by itself. Step a clone to look ahead, as in a bot's `step`. */
  clone(): Follower {
    const copy = new Follower(this.graph, { x: 0, y: 0 });
    copy.current = this.current;
    copy.route = this.route;
    copy.played = this.played;
    copy.goal = this.goal;
    copy.revision = this.revision;
    return copy;
  }

  /** Whether the rest of the edge under way still leads safely to its end. */
  private canFinish(): boolean {
    const { physics, map } = this.graph;
    const [{ data, to }] = this.route;
    let body = this.current;
    for (const controls of data.controls.slice(this.played)) {
      body = physics.step(body, controls);
      if (map.touches(body.x, body.y, physics.size, 'hazard')) return false;
    }
    return restsIn(body, to);
  }

  private abandon(): void {
    this.route = [];
    this.played = 0;
  }

  /** Between edges: gets to the middle of a cell if an edit has thrown it off, and then starts an edge. */
  private decide(goal: Point | undefined, isEdited: boolean): Controls {
    const { graph, current } = this;
    const cell = graph.cellUnder(current);
    if (cell === undefined || !restsIn(current, cell)) {
      this.abandon();
      this.revision = -1;
      return cell === undefined ? controlsOf(0) : this.settle(graph.physics.bodyAt(cell));
    }
    if (goal === undefined) return controlsOf(0);
    if (isEdited || goal.x !== this.goal?.x || goal.y !== this.goal.y) {
      this.route = graph.find(cell, goal, { closest: true }).edges;
      this.revision = graph.map.edits.revision;
      this.goal = goal;
    }
    return this.route.length > 0 ? this.play() : controlsOf(0);
  }

  private settle(rest: Body): Controls {
    const { physics } = this.graph;
    const { x, y } = this.current;
    const climb = physics.canClimb(x, y) ? throttle(rest.y - y, physics.climbSpeed) : 0;
    return controlsOf(throttle(rest.x - x, physics.speed), climb);
  }

  private play(): Controls {
    const { controls } = this.route[0].data;
    const frame = controls[this.played++];
    if (this.played === controls.length) {
      this.route = this.route.slice(1);
      this.played = 0;
    }
    return frame;
  }
}

function restsIn(body: Body, cell: Point): boolean {
  return body.footing !== 'air' && Math.hypot(cell.x + 0.5 - body.x, cell.y + 1 - body.y) < 2 * SKIN;
}
