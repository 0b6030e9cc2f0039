import { NONE } from '../../core/frontier.js';
import type { Point } from '../../geometry/point.js';
import { distance } from '../../geometry/segment.js';
import type { AgentBody } from '../model/body.js';
import type { CrowdMember } from '../model/crowd-state.js';
import type { KnotJob } from '../model/knot-job.js';
import { copyPlanPoint } from '../surfaces/floors.js';
import { footholdsOf } from '../surfaces/sampled-footholds.js';
import type { Footholds } from '../surfaces/surface.js';
import { isObstacleTo } from '../travel/standing.js';
import { wishOf } from './wishes.js';

/** The ground has room for this many spots, and this many more for each who stands on it. */
const SPOTS = 30;
const SPOTS_EACH = 5;
/** It stops at this many members at first, and at the larger number after a failure. */
const FEW_MEMBERS = 48;
const MOST_MEMBERS = 256;
const MOST_FOOTHOLDS = 3000;
/** A wish takes about as long as this many footholds. */
const PER_WISH = 3;
/** What a body near a foothold adds to its cost, in expansions. */
const PER_NEIGHBOUR = 4;

/** Whether a body can take part: it is idle or travelling, and not being driven by some other behaviour. */
function canJoin({ body, crowd }: CrowdMember, other: AgentBody): boolean {
  if (other === body) return true;
  if (!other.isSolid || other.isRemoved || other.wayBack || !crowd.mayMove(body, other)) return false;
  return other.isStanding
    ? other.avoidance !== 'firm'
    : other.journey !== undefined || other.knot !== undefined;
}

/** Writes into a job the ground around a jam, and then who stands on it. Its own fields only save looking things up. */
export class Survey {
  footholds: Footholds;
  private edits: number;
  private readonly reached: Set<number>;
  private readonly ground: Set<number>;
  /** The foothold of each body that has been seen in this tick; NONE for one that cannot join. */
  private readonly standings = new Map<AgentBody, number>();

  constructor(
    private readonly job: KnotJob,
    private readonly agent: CrowdMember,
    private readonly guide: AgentBody,
  ) {
    this.footholds = this.freshFootholds();
    this.edits = guide.edits;
    this.reached = new Set(job.reached);
    this.ground = new Set(job.ground.map(({ id }) => id));
    if (job.reached.length === 0) this.reach(this.footholds.at(agent.body));
  }

  /** Forgets what a restored run would not know. */
  beginTick(): void {
    if (this.edits !== this.guide.edits) this.footholds = this.freshFootholds();
    this.edits = this.guide.edits;
    this.standings.clear();
  }

  /** Looks at one more foothold or body, or ends the stage. Gives the cost in expansions. */
  step(): number {
    const { job, footholds } = this;
    if (job.stage === 'survey' && !this.hasEnough)
      return footholds.cost + PER_NEIGHBOUR * this.visit(job.reached[job.steps++]);
    if (job.stage === 'wishes' && job.steps < job.met.length) {
      this.enter(job.met[job.steps++]);
      return PER_WISH * footholds.cost;
    }
    job.stage = job.stage === 'survey' ? 'wishes' : 'plan';
    job.steps = 0;
    return 0;
  }

  /** The ground grows outwards until there is room to spare for all who stand on it. */
  private get hasEnough(): boolean {
    const { reached, ground, met, steps, scale, widest } = this.job;
    const { grain, spacing } = this.footholds;
    const apart = (spacing * widest.radius) / grain;
    const perSpot = Math.max(1, 1.25 * apart * apart);
    return (
      steps === reached.length ||
      ground.length >= Math.min(MOST_FOOTHOLDS, scale * perSpot * (SPOTS + SPOTS_EACH * met.length)) ||
      met.length >= (scale > 1 ? MOST_MEMBERS : FEW_MEMBERS)
    );
  }

  private freshFootholds(): Footholds {
    const { widest } = this.job;
    return footholdsOf(this.guide.surface, widest, widest.radius);
  }

  private reach(foothold: number): void {
    if (foothold === NONE || this.reached.has(foothold)) return;
    this.reached.add(foothold);
    this.job.reached.push(foothold);
  }

  /** Gives the number of bodies that it had to look at. */
  private visit(id: number): number {
    const { job, agent, footholds } = this;
    const { body, crowd } = agent;
    const point = footholds.pointOf(id);
    const nearby = crowd.neighbours.around(
      point,
      2 * footholds.grain + body.radius + crowd.hash.largestRadius,
    );
    const isBarred =
      !body.surface.contains(point) ||
      nearby.some(({ body: other, at }) => {
        const isFixed =
          isObstacleTo(agent, other) || (other !== body && other.isSolid && !crowd.mayMove(body, other));
        return isFixed && distance(point, at) < 0.9 * (body.radius + other.radius);
      });
    if (isBarred && id !== job.reached[0]) return nearby.length;
    const steps = footholds.stepsFrom(id);
    const squeezes = steps.filter((next) => footholds.isSqueeze?.(id, next));
    job.ground.push({ id, point, room: footholds.roomAt(id), steps, squeezes });
    this.ground.add(id);
    for (const { body: other } of nearby)
      if (this.standingOf(other) === id && !job.met.includes(other.id)) job.met.push(other.id);
    for (const next of steps) this.reach(next);
    return nearby.length;
  }

  private standingOf(body: AgentBody): number {
    const { standings } = this;
    let foothold = standings.get(body);
    if (foothold === undefined)
      standings.set(body, (foothold = canJoin(this.agent, body) ? this.footholds.at(body) : NONE));
    return foothold;
  }

  private enter(id: number): void {
    const { job, ground, footholds } = this;
    const body = this.agent.crowd.members.get(id)?.body;
    const foothold = body ? this.standingOf(body) : NONE;
    if (body === undefined || !ground.has(foothold)) return;
    const footholdAt = (point: Point): number => {
      const found = footholds.at(point);
      return ground.has(found) ? found : NONE;
    };
    const wish = wishOf(body, footholdAt, footholds.spacing * job.widest.radius);
    job.entrants.push({ id, point: copyPlanPoint(body), foothold, isStanding: body.isStanding, ...wish });
    body.awaitsPlan = true;
  }
}
