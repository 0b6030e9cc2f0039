import { button } from '../shared/element.js';
import { Shell } from '../shared/shell.js';
import { View } from '../shared/view.js';
import { placesOf, ROWS } from './base.js';
import { fillPanel } from './panel.js';
import { SquadGame } from './rules.js';
import { Scene } from './scene.js';

const DRIVES = placesOf('D').length;
const KEYS = {
  up: ['ArrowUp', 'KeyW'],
  down: ['ArrowDown', 'KeyS'],
  left: ['ArrowLeft', 'KeyA'],
  right: ['ArrowRight', 'KeyD'],
};

let game = new SquadGame();

const shell = new Shell({
  title: 'Squad',
  goal: `Stand on each of the ${DRIVES} blue drives to copy it, then get back to the exit. Keep out of the torchlight.`,
  controls: [
    ['Tap or drag', 'Run there (or arrows, WASD)'],
    ['Tap a guard', 'Fire stun darts at it'],
    ['Fire, or F', 'Fire at the nearest guard in sight'],
    ['Tap an action', 'Take it from the guards, or give it back'],
    ['Pinch or scroll', 'Look closer. Two fingers move the map'],
  ],
  thinking: 'Goals, plans, paths, and the patrol that the ants found',
  onRestart: () => {
    game = new SquadGame(game.switchedOff);
    view.camera.zoomOut();
  },
});
const view = new View(shell.stage, {
  x: 0.4,
  y: 0.4,
  width: ROWS[0].length - 0.8,
  height: ROWS.length - 0.8,
  turnToFit: true,
  closest: 48,
});
const scene = new Scene(view);
const fire = (): void => shell.answer(game.aimAtNearest());
const updatePanel = fillPanel(shell.panel, button('Fire', fire, 'primary fire'), () => game);

view.onPointer({
  tap: (at) => shell.answer(game.tap(at, 22 / view.scale)),
  move: (at, from) => from && game.player.goTo(at),
});

const held = new Set<string>();
function onKey(event: KeyboardEvent): void {
  if (event.type === 'keyup') held.delete(event.code);
  else if (shell.paused || event.ctrlKey || event.metaKey || event.altKey) return;
  else if (event.code === 'KeyF') fire();
  else held.add(event.code);
  if (!Object.values(KEYS).flat().includes(event.code)) return;
  event.preventDefault();
  const push = (way: keyof typeof KEYS): number => Number(KEYS[way].some((code) => held.has(code)));
  const [x, y] = [push('right') - push('left'), push('down') - push('up')];
  game.player.drive(view.camera.turned ? { x: y, y: -x } : { x, y });
}
addEventListener('keydown', onKey);
addEventListener('keyup', onKey);
addEventListener('blur', () => {
  if (held.size > 0) game.player.stop();
  held.clear();
});

shell.loop((seconds) => {
  game.update(seconds);
  scene.draw(game, shell.thinking);
  updatePanel();
  const { guards, drives, health, darts, time, outcome } = game;
  shell.score({ Health: health, Darts: darts, Drives: `${DRIVES - drives.length}/${DRIVES}` });
  if (guards.some(({ seesIntruder }) => seesIntruder)) shell.status('You have been seen!', 'warning');
  else if (drives.length === 0) shell.status('That is all of them. Get to the exit!');
  else if (guards.some(({ lastKnown }) => lastKnown)) shell.status('They are looking for you.', 'warning');
  else shell.status('All is quiet. Switch off an action below, and the guards plan without it.');
  if (outcome === 'won') shell.end('won', `You got out with every drive, in ${Math.round(time)} seconds.`);
  if (outcome === 'lost') shell.end('lost', 'The guards got you. Try taking an action away from them.');
});
