import { seededRandom } from '../../random/index.js';
import type { AgentLink } from '../surfaces/floors.js';
import type { BlockReason } from '../surfaces/route.js';
import type { AgentBody, Clock } from './body.js';
import { EventQueue } from './event-queue.js';
import type { Group } from './group.js';
import { NOBODY } from './journey.js';
import type { KnotJob } from './knot-job.js';
import type { Knot } from './knot.js';
import { NeighbourList, SpatialHash } from './neighbours.js';
import type { Crossing } from './ride.js';
import { SearchQueue } from './search-queue.js';

/** The seconds between two of an agent's checks on its route and on who is in its way. */
const BEAT = 0.25;

/** What a crowd reports, where `Subject` is the type of its agents. */
export interface EventsAbout<Subject> {
  /** The agent has reached its target or, with no `within`, stopped against others who have. */
  arrive: { readonly agent: Subject };
  /** The agent can get no nearer. It goes on by itself when it can. */
  blocked: { readonly agent: Subject; readonly reason: BlockReason };
  /** A patrol has reached one of its points. */
  waypoint: { readonly agent: Subject; readonly index: number };
  /** The agent has stepped onto a link. */
  board: { readonly agent: Subject; readonly link: AgentLink };
  /** The agent has taken a link, and stands at its far end. */
  link: { readonly agent: Subject; readonly link: AgentLink };
  /** A tick of this length has ended, and its other events have been handled. */
  tick: { readonly seconds: number };
}

/** A game's own rules, where `Subject` is the type of its agents. */
export interface RulesAbout<Subject> {
  /**
   * Whether one agent may shove another aside. One that it may not is as good as `'firm'` to it. The default
   * lets all push all; for teams, use `(a, b) => a.team === b.team`.
   */
  readonly canPush?: (pusher: Subject, pushed: Subject) => boolean;
  /** How long a link takes an agent, and how many it holds. The default, as for undefined, is no time. */
  readonly crossing?: (link: AgentLink, agent: Subject) => Crossing | undefined;
}

/** What travel needs of an agent. */
export interface CrowdMember {
  readonly body: AgentBody;
  readonly crowd: CrowdState;
}

/** All that lasts from one tick to the next, besides the agents. It is plain data. */
export class Shared {
  nextId = 0;
  seed = 1;
  /** The random numbers drawn so far. */
  draws = 0;
  searches = new SearchQueue();
  knots: Knot[] = [];
  /** The id of an agent around which a knot is to be sought. */
  jammed = NOBODY;
  /** The knot that is being planned. */
  knotJob: KnotJob | undefined = undefined;
  /** The formations that are on the move. */
  marching: Group[] = [];
  /** The ids of those who wait for links or are on them, from the first to come. */
  riders: number[] = [];
}

/** What the agents of one crowd share. */
export class CrowdState implements Clock {
  ticks = 0;
  lag = 0;
  shared = new Shared();
  /** By id. */
  members = new Map<number, CrowdMember>();
  /** The expansions left for this tick's searches. */
  budget = 0;
  /** The ticks in a beat. */
  readonly beat: number;
  /**
   * Those who stood at the start of the tick and whom someone may not push, and a number that changes when that
   * list does or when one of them moves. It is never 0.
   */
  readonly standers: AgentBody[] = [];
  standersMark = 1;
  readonly hash = new SpatialHash();
  /** Shared by the behaviours, so that a blend of them looks around once. */
  readonly neighbours = new NeighbourList(this.hash);
  readonly events = new EventQueue<EventsAbout<CrowdMember>>(
    ['arrive', 'blocked', 'waypoint', 'board', 'link', 'tick'],
    (event) => !('agent' in event && event.agent.body.isRemoved),
  );

  constructor(
    readonly tick: number,
    readonly rules: RulesAbout<CrowdMember>,
  ) {
    this.beat = Math.ceil(BEAT / tick);
  }

  /** From 0 up to 1. */
  random(): number {
    const { shared } = this;
    return seededRandom((shared.seed + Math.imul(shared.draws++, 0x9e3779b1)) | 0)();
  }

  /** Each agent has its own beat, so that a crowd's checks are spread over the ticks. */
  isOnBeat({ id }: { readonly id: number }): boolean {
    return (this.ticks + id) % this.beat === 0;
  }

  /** Whether the game lets one body move another at all. */
  mayMove(pusher: AgentBody, pushed: AgentBody): boolean {
    const { canPush } = this.rules;
    if (pushed.ownSpeed === 0) return false;
    if (canPush === undefined) return true;
    const first = this.members.get(pusher.id);
    const second = this.members.get(pushed.id);
    return first !== undefined && second !== undefined && canPush(first, second);
  }

  mayPush(pusher: AgentBody, pushed: AgentBody): boolean {
    return pushed.avoidance !== 'firm' && this.mayMove(pusher, pushed);
  }
}
