import { button, element } from '../shared/element.js';
import { Shell } from '../shared/shell.js';
import { View } from '../shared/view.js';
import { SpacewarGame, SWARM_TIME } from './rules.js';
import { Scene } from './scene.js';
import { CRYSTALS, FLEET, HEIGHT, WIDTH } from './sector.js';

/** A finger needs this many CSS pixels round a ship, however small the ship is drawn. */
const TAP_REACH = 22;

let seed = 1;
let game = new SpacewarGame(seed);

const shell = new Shell({
  title: 'Spacewar',
  goal: 'Hold a ship by each gold crystal to mine it, then escape through the gate. Split up to be quick, or stay together to be safe: the red raiders soon swarm.',
  controls: [
    ['Tap a ship', 'Select or deselect it'],
    ['Drag', 'Select every ship in the box'],
    ['Tap a point', 'Send the selected ships there. They fire by themselves'],
  ],
  thinking: 'The mesh, every path, how far raiders see, and the zones that your ships shy from',
  onRestart: () => (game = new SpacewarGame(++seed)),
});
const view = new View(shell.stage, { width: WIDTH, height: HEIGHT, turnToFit: true });
const scene = new Scene(view);

view.onPointer({
  tap: (at) => shell.answer(game.tap(at, Math.max(24, TAP_REACH / view.scale))),
  move: (at, from) => (scene.box = from && [from, at]),
  up(at, from) {
    scene.box = undefined;
    if (from) game.selectBox(from, at);
    shell.say();
  },
});
shell.panel.append(
  element(
    'div',
    { className: 'row' },
    button('Select all', () => game.ships.forEach((ship) => game.selected.add(ship))),
    button('Select none', () => game.selected.clear()),
  ),
);

shell.loop((seconds) => {
  game.update(seconds);
  scene.draw(game, shell.thinking);
  const { ships, selected, crystals, escaped, kills, time, outcome } = game;
  shell.score({
    Ships: ships.length,
    Selected: selected.size,
    Crystals: `${CRYSTALS.length - crystals.length}/${CRYSTALS.length}`,
    Kills: kills,
  });
  if (game.isGateOpen) shell.status('The gate is open. Fly every ship into it!');
  else if (game.isSwarming) shell.status('The swarm is here, and its waves are growing.', 'warning');
  else {
    const hint = selected.size > 0 ? 'Tap a crystal to send them.' : 'Tap or drag to select ships.';
    shell.status(`${hint} The raiders swarm in ${Math.ceil(SWARM_TIME - time)}\u00a0s.`);
  }
  if (outcome === 'won')
    shell.end('won', `${escaped} of ${FLEET.length} ships got away, in ${Math.round(time)} seconds.`);
  if (outcome === 'lost') shell.end('lost', `The fleet is gone. It took ${kills} raiders with it.`);
});
