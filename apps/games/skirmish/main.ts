import { button, element, toggle } from '../shared/element.js';
import { Shell } from '../shared/shell.js';
import { View } from '../shared/view.js';
import { BARRICADES, Skirmish } from './rules.js';
import { Scene } from './scene.js';
import { HEIGHT, WIDTH } from './valley.js';
import './style.css';

/** A finger needs this many CSS pixels round a unit, however small the unit is drawn. */
const TAP_REACH = 10;
const FORMATIONS = { Line: 'line', Wedge: 'wedge', Column: 'column', Loose: undefined } as const;

let game = new Skirmish();
let isBuilding = false;

const shell = new Shell({
  title: 'Skirmish',
  goal: 'Beat the red army. Its soldiers hit harder than yours, so meet them where they can only come a few at a time.',
  controls: [
    ['Tap a unit', 'Select its company'],
    ['Drag', 'Select every unit in the box'],
    ['Tap a point', 'March there in formation. Units fight whoever comes near'],
    ['Tap an enemy', 'Surround it'],
    ['Pinch or scroll', 'Look closer. Two fingers move the map'],
  ],
  thinking:
    'Paths, velocities, neighbours and walls; who is in whose way (orange), and jams being undone (violet)',
  onRestart: () => {
    game = Object.assign(new Skirmish(), { formation: game.formation });
    view.camera.zoomOut();
  },
});
const view = new View(shell.stage, { width: WIDTH, height: HEIGHT, turnToFit: true, closest: 36 });
const scene = new Scene(view);

view.onPointer({
  tap: (at) =>
    shell.answer(isBuilding ? game.build(at) : game.tap(at, Math.max(0.6, TAP_REACH / view.scale))),
  move: (at, from) => (scene.box = from && [from, at]),
  up(at, from) {
    scene.box = undefined;
    if (from) game.selectBox(from, at);
    shell.say();
  },
});

const shapes = Object.entries(FORMATIONS).map(([label, formation]) => ({
  formation,
  control: button(label, () => (game.formation = formation)),
}));
function saveBattle(): void {
  game.save();
  shell.say('Saved. Load brings the battle back to this moment.');
}
function loadBattle(): void {
  game.load();
  shell.resume();
}
const save = button('Save', saveBattle);
const load = button('Load', loadBattle);
const selectAll = button('Select all', () => game.army('blue').forEach((unit) => game.selected.add(unit)));
shell.panel.append(
  element('div', { className: 'row shapes' }, ...shapes.map(({ control }) => control)),
  element('div', { className: 'row' }, selectAll, save, load),
  toggle('Build barricades', false, (on) => (isBuilding = on)),
);

shell.loop((seconds) => {
  game.update(seconds);
  scene.draw(game, shell.thinking);
  const { selected, outcome, grid, crowd } = game;
  const [blue, red] = [game.army('blue').length, game.army('red').length];
  for (const { control, formation } of shapes) control.ariaPressed = String(formation === game.formation);
  // A save of a finished battle would replace the one that can still be played.
  save.disabled = outcome !== undefined;
  load.disabled = !game.hasSave;
  shell.score({ Blue: blue, Red: red, Selected: selected.size });
  if (isBuilding)
    shell.status(
      `Tap the grass to build, or a barricade to take it down. ${BARRICADES - grid.cellsWith('B').length} left.`,
    );
  else shell.status(selected.size > 0 ? 'Tap a point to march there.' : 'Tap or drag to select units.');
  if (outcome === 'won')
    shell.end('won', `${blue} of your 100 are left, after ${Math.round(crowd.time)} seconds.`);
  if (outcome === 'lost')
    shell.end(
      'lost',
      `${red} of the reds are left.`,
      ...(game.hasSave ? [button('Load the save', loadBattle)] : []),
    );
});
