import { crossCircle } from '../crowds/circle.js';
import { FRAME, ourFlock, yukaFlock } from '../crowds/flock.js';
import { garbageOf } from '../garbage.js';
import { crush, horde } from '../crowds/horde.js';
import { atLeast, atMost, rounded, type Suite } from '../suite.js';
import { mean, timeMedian, timeOnce } from '../timing.js';

const YUKA_CELLS = [10, 20, 40];
const HORDES = [1250, 2500, 5000, 10_000];

/** The mean milliseconds of a step, so that steps in which agents read the field count in full. */
function timeHorde(count: number): number {
  const crowd = horde(count);
  crowd.step(0.5);
  return mean(Array.from({ length: 60 }, () => timeOnce(() => crowd.step(FRAME))));
}

export default {
  title: 'Crowds',
  method:
    'Flocking: 5,000 agents with alignment, cohesion and separation and about eight neighbours each, from the ' +
    'same places, with no ORCA, as Yuka 0.7.8 has none. Yuka is timed with three sizes of its spatial index, and ' +
    'the fastest counts. Garbage is the median growth of the young heap in a step. Circle: 250 agents of radius ' +
    '1.5 cross a circle of radius 200 at speed 1 (2 to dodge), in steps of 0.25 s with a horizon of 10 s. Flow ' +
    'field: one agent to four cells among pillars, with ORCA and walls on.',
  run() {
    // The other scenes run first, so that the flock is timed in code that has met every kind of agent.
    const circle = crossCircle(8000);
    // Long enough for queues to form and for agents to arrive, so that the code for those is optimised too.
    horde(HORDES[0]).step(40);
    crush().step(60);
    const hordes = HORDES.map(timeHorde);
    const marching = horde(HORDES[HORDES.length - 1]);
    marching.step(0.5);
    const avoiding = garbageOf(() => marching.step(FRAME), 61);
    const step = ourFlock();
    const ours = timeMedian(step, { rounds: 60, milliseconds: 0 });
    const garbage = garbageOf(step, 61);
    const yuka = YUKA_CELLS.map((cells) => timeMedian(yukaFlock(cells), { rounds: 15, milliseconds: 0 }));
    const each = hordes.map((time, i) => (1000 * time) / HORDES[i]);
    return {
      figures: [
        atLeast('Flocking against Yuka', Math.min(...yuka) / ours, 5),
        atMost('Garbage in a step of the flock', garbage, 0, ' bytes'),
        atMost('Garbage in a step of 10,000 on a field, with avoidance', avoiding, 0, ' bytes'),
        atMost('Steps until all have crossed the circle', circle.steps, 4000, ''),
        atLeast('Least distance between centres on the circle', circle.closest, 2.7, ''),
        atMost(
          'Time for each of 10,000 agents on a field, against 1,250',
          each[each.length - 1] / each[0],
          1.5,
        ),
      ],
      tables: [
        {
          caption: '5,000 flocking agents',
          header: ['Library', 'ms a step'],
          rows: [
            ['Pathwright', rounded(ours)],
            ...yuka.map((time, i) => [`Yuka, ${YUKA_CELLS[i]}x${YUKA_CELLS[i]} index`, rounded(time)]),
          ],
        },
        {
          caption: 'On a flow field',
          header: ['Agents', 'ms a step', 'µs an agent'],
          rows: HORDES.map((count, i) => [rounded(count), rounded(hordes[i]), rounded(each[i])]),
        },
      ],
    };
  },
} satisfies Suite;
