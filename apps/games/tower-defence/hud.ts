/** The panel beside the board. */
import type { Point } from 'pathwright';
import type { Level } from 'pathwright/formats';
import { button, element, setText } from '../shared/element.js';
import { Shell } from '../shared/shell.js';
import { paint } from '../shared/sprite.js';
import { Builder, type Tool } from './builder.js';
import { LEVELS } from './levels.js';
import { DefenceGame, type GameEvent } from './rules.js';
import { SPRITES } from './sprites.js';
import { TOWERS, WAVES } from './tuning.js';

const TOOLS: Record<Tool, [name: string, hint: string]> = {
  bolt: ['Bolt', 'Bolts are cheap and quick: build your maze from them.'],
  cannon: ['Cannon', 'Cannons hit a whole crowd: put them where the way bends.'],
  frost: ['Frost', 'Frost halves the speed of the creeps it hits.'],
  sell: ['Sell', 'Tap a tower to sell it: in full between waves, for half during one.'],
};

export class Hud {
  readonly events: GameEvent[] = [];
  builder = this.gameOn(LEVELS[0]);
  tool: Tool = 'bolt';
  /** Why a click on the cell under the mouse would be refused. */
  refusal: string | undefined;
  readonly shell = new Shell({
    title: 'Tower defence',
    goal: `Hold the blue keep for ${WAVES.length} waves. Creeps take the quickest way, so build a maze to make it long. You may never block it altogether. Water and woods slow them, and roads speed them up.`,
    controls: [
      ['Tap the map', 'Build the chosen tower, on the ground or on a wall'],
      ['Tap a tower', 'See what an upgrade costs. Tap it again to buy one'],
      ['Pinch or scroll', 'Look closer. Then drag to move about'],
    ],
    thinking: 'The flow field: each cell’s next step, coloured by the cost still to go',
    onRestart: () => (this.builder = this.gameOn(this.defence.maze.level)),
  });
  private readonly waveButton = button('', () => this.sendWave(), 'primary');
  private readonly fastButton = button('Fast', () => (this.isFast = !this.isFast));
  private readonly toolButtons = (Object.keys(TOOLS) as Tool[]).map((tool) => this.toolButton(tool));
  private isFast = false;

  constructor(...extraButtons: HTMLElement[]) {
    this.shell.panel.append(
      element('div', { className: 'row tools' }, ...this.toolButtons),
      element('div', { className: 'row actions' }, this.waveButton, this.fastButton, ...extraButtons),
    );
  }

  get defence(): DefenceGame {
    return this.builder.defence;
  }

  get thinking(): boolean {
    return this.shell.thinking;
  }

  /** Seconds of the game in a real second. */
  get speed(): number {
    return this.shell.paused ? 0 : this.isFast ? 3 : 1;
  }

  /** Throws, and keeps the game in play, if the level cannot be played. */
  play(level: Level): void {
    this.builder = this.gameOn(level);
    this.shell.restart();
    this.shell.say(`Playing “${level.name || 'Untitled'}”. Build a few towers, then send the first wave.`);
  }

  /** Uses the chosen tool on a cell, and returns whether that did anything. */
  use(cell: Point): boolean {
    const refusal = this.builder.use(this.tool, cell);
    this.shell.answer(refusal);
    return refusal === undefined;
  }

  /** Brings the panel up to date. */
  refresh(hovered: Point | undefined): void {
    const { shell, defence, builder, tool } = this;
    const { lives, gold, wave, phase } = defence;
    const isOnMap = hovered && defence.maze.level.grid.contains(hovered);
    const tower = (hovered && defence.towerAt(hovered)) ?? builder.selected;
    this.refusal = isOnMap && tool !== 'sell' ? defence.refusal(hovered, tool) : undefined;
    if (tower) shell.status(builder.offer(tool, tower));
    else if (this.refusal) shell.status(this.refusal, 'warning');
    else shell.status(this.forecast());

    shell.score({ Lives: lives, Gold: gold, Wave: `${wave}/${WAVES.length}` });
    setText(this.waveButton, phase === 'building' ? `Send wave ${wave + 1}` : `Wave ${wave}`);
    this.waveButton.disabled = phase !== 'building';
    this.fastButton.ariaPressed = String(this.isFast);
    for (const choice of this.toolButtons) choice.ariaPressed = String(choice.value === tool);
    if (phase === 'won') shell.end('won', `The keep stands, with ${lives} of its lives left.`);
    if (phase === 'lost')
      shell.end('lost', `The keep fell in wave ${wave}. A longer maze buys your towers time.`);
  }

  private forecast(): string {
    const { phase, wave, creeps } = this.defence;
    if (phase !== 'building')
      return `Creeps on the way: ${creeps.size}. Build, and they find a new route at once.`;
    const next = Object.entries(WAVES[wave]).map(([kind, count]) => `${count} ${kind}s`);
    return `Next: ${next.join(', ')}. The dots show the way they will take.`;
  }

  private gameOn(level: Level): Builder {
    return new Builder(new DefenceGame(level, (event) => this.events.push(event)));
  }

  private sendWave(): void {
    this.shell.say();
    this.builder.selected = undefined;
    this.defence.startWave();
  }

  private toolButton(tool: Tool): HTMLButtonElement {
    const [name, hint] = TOOLS[tool];
    const icon = element('canvas', { width: 72, height: 72 });
    const context = icon.getContext('2d');
    context?.translate(36, 36);
    if (context) paint(context, tool === 'sell' ? SPRITES.coin : [...SPRITES.base1, ...SPRITES[tool]]);
    const price = element('small', {}, tool === 'sell' ? 'refund' : `${TOWERS[tool].price} gold`);
    const onclick = (): void => {
      this.tool = tool;
      this.builder.selected = undefined;
      this.shell.say(hint);
    };
    return element('button', { value: tool, title: hint, onclick }, icon, name, price);
  }
}
