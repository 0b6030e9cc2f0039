import type { Point } from 'pathwright';
import { button, element } from '../shared/element.js';
import { Shell } from '../shared/shell.js';
import { View } from '../shared/view.js';
import {
  DAWN,
  DIRECTIONS,
  fateOfGenerator,
  MOST_CHARGES,
  GeneratorGame,
  unguardedGame,
  type Strategy,
} from './rules.js';
import { drawHeatMap, Scene } from './scene.js';
import './style.css';

const STRATEGIES: Record<Strategy, [name: string, habit: string]> = {
  traffic: ['Pathfinders', 'The undead head for the generator, and fan out to avoid trodden ground.'],
  random: ['Random walkers', 'The undead wander, and attack only what they stumble on.'],
};
const KEYS = [
  ['ArrowUp', 'KeyW'],
  ['ArrowRight', 'KeyD'],
  ['ArrowDown', 'KeyS'],
  ['ArrowLeft', 'KeyA'],
];

let seed = 1;
let game = new GeneratorGame('traffic', seed);

const shell = new Shell({
  title: 'Generator',
  goal: `Keep the generator and yourself going for ${DAWN} turns, until dawn. The undead move only when you do.`,
  controls: [
    ['Tap the ground', 'Take a step towards it'],
    [
      'Tap the undead',
      'Yellow ring: strike it. Blue ring: spend a charge on an arc that fells the whole line',
    ],
    ['Tap the generator', 'From next to it: mend it, and recharge'],
    ['Tap yourself', 'Wait a turn'],
    ['Keys', 'Arrows or WASD step and strike, with Shift they fire, and E waits'],
  ],
  thinking: 'What foot traffic adds to the cost of each cell, and the step that each of the undead favours',
  onRestart: () => (game = new GeneratorGame(game.strategy, ++seed)),
});
const view = new View(shell.stage, { x: -0.75, y: -0.75, width: 11.5, height: 11.5 });
const scene = new Scene(view);

const cellAt = ({ x, y }: Point): Point => ({ x: Math.round(x), y: Math.round(y) });
const tap = (at: Point): void => shell.answer(game.choose(cellAt(at)));
view.onPointer({
  tap,
  // Each tap is one step, so a walk is many quick taps in one place.
  tapAgain: tap,
  move: (at) => (scene.hover = cellAt(at)),
});
view.canvas.addEventListener('pointerleave', () => (scene.hover = undefined));
addEventListener('keydown', (event) => {
  if (shell.paused || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.code === 'KeyE') shell.answer(game.wait());
  const way = DIRECTIONS.find((_, i) => KEYS[i].includes(event.code));
  if (!way) return;
  event.preventDefault();
  shell.answer(event.shiftKey ? game.fire(way) : game.step(way));
});

const choices = (Object.keys(STRATEGIES) as Strategy[]).map((strategy) => {
  const trial = unguardedGame(strategy);
  const map = element('canvas');
  drawHeatMap(map, trial);
  const choice = button('', () => {
    game.strategy = strategy;
    shell.say();
  });
  choice.append(
    map,
    element('span', {}, STRATEGIES[strategy][0], element('small', {}, fateOfGenerator(trial))),
  );
  return { strategy, choice };
});
shell.panel.append(
  element('div', { className: 'row strategies' }, ...choices.map(({ choice }) => choice)),
  element(
    'small',
    { className: 'caption' },
    'Pick how the undead walk. Each map is their tracks on a night with nobody on guard.',
  ),
);

shell.loop((seconds) => {
  scene.draw(game, seconds, shell.thinking);
  const { generator, player, charges, turn, slain, outcome } = game;
  shell.score({
    Turn: `${turn}/${DAWN}`,
    Generator: generator.health,
    Health: player.health,
    Charges: `${charges}/${MOST_CHARGES}`,
  });
  for (const { strategy, choice } of choices) choice.ariaPressed = String(strategy === game.strategy);
  if (game.events.some((event) => event.type === 'hit' && event.target === generator)) {
    shell.status('They are tearing at the generator!', 'warning');
  } else
    shell.status(
      charges > 0 ? STRATEGIES[game.strategy][1] : 'Out of charges. Touch the generator for more.',
    );
  if (outcome === 'won') shell.end('won', `The sun is up, and ${slain} of the undead are back at rest.`);
  if (outcome === 'lost')
    shell.end('lost', `${player.health > 0 ? 'The generator' : 'You'} fell on turn ${turn}.`);
});
