import { HEARTS } from '../../../examples/platformer/simulation.js';
import { button, element, setText } from '../shared/element.js';
import { fixedSteps } from '../shared/fixed-steps.js';
import { Shell } from '../shared/shell.js';
import { View } from '../shared/view.js';
import { Input } from './input.js';
import { Scene } from './scene.js';
import { levelNumber, PlatformerGame, STEP } from './rules.js';
import { AiOverlay } from './ai-overlay.js';
import './style.css';

const shell = new Shell({
  title: 'Platformer',
  goal: 'Follow the gems to the flag before the purple chaser wears you down. Land on enemies to beat them. A bite or a fall costs one of your three hearts.',
  controls: [
    ['Keys', 'Arrows or WASD to run, climb and drop. Hold Space to jump higher'],
    ['Touch', 'The pad and the Jump button'],
    ['Mouse', 'Hold to run to the pointer. Point up to jump or climb, and down to drop'],
  ],
  thinking:
    'Blue: futures the bot tries (red ones are fatal). Yellow: its plan. Pink: the chaser’s route. White: its ways onto your tile',
  onRestart: () => {
    game = newGame();
    aiOverlay = new AiOverlay(game);
  },
});
const view = new View(shell.stage, { width: 20, height: 13 });
const scene = new Scene(view);
const input = new Input(shell, view, () => game);
const botButton = button('', () => handOver(!isBotPlaying), 'primary');
shell.panel.append(element('div', { className: 'row' }, botButton, button('Next level', nextLevel)));

let seed = 1;
let game = newGame();
let aiOverlay = new AiOverlay(game);
let isBotPlaying = false;

function newGame(): PlatformerGame {
  const level = levelNumber(seed);
  view.camera.centre = level.start;
  return new PlatformerGame(level, (event, at) => scene.spark(event, at));
}

function nextLevel(): void {
  seed++;
  shell.restart();
}

function handOver(toBot: boolean): void {
  if (game.state.status !== 'playing') shell.restart();
  isBotPlaying = toBot;
  if (toBot) shell.thinking = true;
}

function commentary(): string {
  if (isBotPlaying) return 'The bot is trying out button presses. Press any control to take over.';
  if (game.clock === 0) return 'The chaser sleeps until five seconds after your first move.';
  return game.chaserRest > 0
    ? `The chaser wakes in ${Math.ceil(game.chaserRest * STEP)}…`
    : 'The chaser is after you!';
}

const advance = fixedSteps(STEP, () => {
  const buttons = input.read();
  if (isBotPlaying && buttons !== 0 && game.state.status === 'playing') handOver(false);
  game.step(isBotPlaying ? 'bot' : buttons);
  if (isBotPlaying && game.state.status === 'playing') aiOverlay.remember();
});

shell.loop((seconds) => {
  const frame = { elapsed: seconds, share: advance(seconds), isBotPlaying, isNight: shell.thinking };
  scene.drawLevel(game, frame);
  if (shell.thinking) aiOverlay.draw(view, isBotPlaying);
  scene.drawCharacters(game, frame);

  const { hearts, status } = game.state;
  const gems = `${game.gemCount - game.gems.size}/${game.gemCount}`;
  const time = (game.clock * STEP).toFixed(1);
  shell.score({
    Level: seed,
    Hearts: '♥\uFE0E'.repeat(hearts) + '♡'.repeat(HEARTS - hearts),
    Gems: gems,
    Time: time,
  });
  shell.status(commentary());
  setText(botButton, isBotPlaying ? 'Take over' : 'Let the bot play');
  if (status === 'dead') shell.end('lost', 'Out of hearts. The bot can show you a way.');
  if (status === 'won') {
    const detail = `${isBotPlaying ? 'The bot' : 'You'} reached the flag in ${time} seconds, with ${gems} gems.`;
    shell.end('won', detail, button('Next level', nextLevel));
  }
});
