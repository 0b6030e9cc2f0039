import type { Effort } from '../../core/job.js';
import type { AgentBody } from '../model/body.js';
import type { CrowdMember, CrowdState } from '../model/crowd-state.js';
import { NOBODY } from '../model/journey.js';
import { KnotJob } from '../model/knot-job.js';
import { copyPlanPoint } from '../surfaces/floors.js';
import { leastBy } from '../surfaces/vector.js';
import { isContested } from '../travel/hold-ups.js';
import { beginKnot, dissolve } from './follow-knot.js';
import { planKnot, type KnotPlan } from './plan-knot.js';
import { Survey } from './survey.js';

/** A knot within this many seconds of the last counts as a failure of that one, and gets more room, up to a limit. */
const RELAPSE = 4;
const MOST_DOUBLINGS = 3;

/** What a job needs besides its plain data. All of it can be made again from that. */
interface Workings {
  readonly job: KnotJob;
  readonly survey: Survey;
  plan?: Effort<KnotPlan>;
}

/**
 * Avoidance is local, and cannot get agents past each other where one must first back out of a passage. Such a knot
 * is handed to a complete planner, one at a time and within the crowd's budget.
 */
export class KnotPlanner {
  private workings: Workings | undefined = undefined;

  constructor(private readonly crowd: CrowdState) {}

  /** Takes up the jam that has been reported, and does a tick's work. Searches that wait keep half the budget. */
  work(): void {
    const { crowd } = this;
    const { shared, members } = crowd;
    const jammed = members.get(shared.jammed);
    shared.jammed = NOBODY;
    if (jammed?.body.isSolid) shared.knotJob ??= openJob(jammed);
    const job = shared.knotJob;
    if (job === undefined) return void (this.workings = undefined);
    const [agent, guide] = [members.get(job.id), members.get(job.guide)];
    if (agent === undefined || guide === undefined) return this.close(job);
    if (this.workings?.job !== job) this.workings = { job, survey: new Survey(job, agent, guide.body) };
    const { survey } = this.workings;
    const { searches } = shared;
    survey.beginTick();
    for (let share = crowd.budget / (searches.job || searches.waiting.length > 0 ? 2 : 1); share > 0;) {
      const outcome = job.stage === 'plan' ? stepPlan(this.workings, guide.body) : survey.step();
      if (typeof outcome !== 'number') {
        carryOut(agent, job, outcome);
        return this.close(job);
      }
      share -= outcome;
      crowd.budget -= outcome;
    }
  }

  private close({ entrants }: KnotJob): void {
    const { members, shared } = this.crowd;
    for (const { id } of entrants) {
      const body = members.get(id)?.body;
      if (body) body.awaitsPlan = false;
    }
    shared.knotJob = this.workings = undefined;
  }
}

/** Undefined if a plan would be of no use. */
function openJob(agent: CrowdMember): KnotJob | undefined {
  const { body, crowd } = agent;
  const stopped = body.knot;
  if (stopped && isContested(agent)) return void dissolve(crowd, stopped);
  if (stopped === undefined && crowd.ticks - body.nextKnot > RELAPSE / crowd.tick) body.knots = 0;
  const nearby = crowd.neighbours.around(body, 3 * (body.radius + crowd.hash.largestRadius), body);
  const movers = nearby
    .map((other) => other.body)
    .filter((other) => other.isSolid && crowd.mayPush(body, other));
  const widest = leastBy([body, ...movers], ({ radius }) => -radius) ?? body;
  return new KnotJob(
    body.id,
    widest.surface.contains(body) ? widest.id : body.id,
    { ...copyPlanPoint(widest), radius: widest.radius },
    1 << Math.min(body.knots, MOST_DOUBLINGS),
    stopped ? stopped.retries + 1 : 0,
    Math.floor(crowd.random() * 2 ** 31),
  );
}

/** The cost of the step, or the plan. */
function stepPlan(workings: Workings, { surface }: AgentBody): number | KnotPlan {
  const { job, survey } = workings;
  if (workings.plan === undefined) {
    workings.plan = planKnot(job, surface.seam, survey.footholds);
    for (let step = 0; step < job.steps; step++) workings.plan.next();
  }
  job.steps++;
  return workings.plan.next().value;
}

/** Sets all who still wait for the plan on it. Without one, they try again later, and with more room. */
function carryOut({ body, crowd }: CrowdMember, job: KnotJob, { ids, knot }: KnotPlan): void {
  const bodies = ids.flatMap((id) => crowd.members.get(id)?.body ?? []).filter((other) => other.awaitsPlan);
  const knots = body.knots + 1;
  for (const member of knot ? [body, ...bodies] : [body]) if (member.knot) dissolve(crowd, member.knot);
  for (const member of [body, ...bodies]) {
    member.knots = Math.max(member.knots, knots);
    member.nextKnot = crowd.ticks + (knot ? 0 : crowd.beat << Math.min(knots, 5));
  }
  if (knot === undefined) return;
  knot.retries = job.retries;
  beginKnot(crowd, knot, bodies);
}
