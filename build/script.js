/** What the script `pathwright.js` holds: the main entry, and the movers for games in turns. */
export * from '../dist/index.js';
export {
  bodyAt,
  FootTraffic,
  planTogether,
  RandomWalker,
  StepPlanner,
  TrafficMover,
  TurnMover,
} from '../dist/agents/index.js';
