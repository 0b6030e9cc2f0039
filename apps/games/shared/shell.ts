import type { Point } from 'pathwright';
import { button, element, setText, toggle } from './element.js';
import './theme.css';
import './shell.css';

export interface ShellOptions {
  readonly title: string;
  /** How to win, in a sentence or two. */
  readonly goal: string;
  /** Pairs such as `['Tap a ship', 'Select it']`. */
  readonly controls: readonly (readonly [input: string, effect: string])[];
  /** What the "Show AI thinking" switch draws. */
  readonly thinking: string;
  /** Starts the game afresh. Not called for the first game. */
  readonly onRestart: () => void;
}

type Tone = 'plain' | 'warning';
const NOTICE_MILLISECONDS = 4000;

/** The page round a game. It opens on the help card, with the game paused. */
export class Shell {
  /** Holds the game's canvas. */
  readonly stage = element('div', { className: 'stage' });
  /** Holds the game's own buttons: beside the stage, or under it in portrait. */
  readonly panel = element('div', { className: 'panel' });

  private readonly thinkingSwitch = toggle('Show AI thinking', false, () => {});
  private readonly scores = element('dl', { className: 'scores' });
  private readonly values = new Map<string, HTMLElement>();
  private readonly line = element('p', { className: 'status', role: 'status' });
  private readonly help = element('dialog', { className: 'card', ariaLabel: 'How to play' });
  private readonly ending = element('div', { className: 'ending', hidden: true });
  /** What the status line says, unless there is a notice or the game is over. */
  private standing: [text: string, tone: Tone] = ['', 'plain'];
  private notice: { text: string; tone: Tone; timer: number } | undefined;
  /** Where on the stage the latest input was, unless it was a key. */
  private pointer: Point | undefined;

  constructor(private readonly options: ShellOptions) {
    const { title } = options;
    const play = button('Play', () => this.help.close(), 'primary');
    play.autofocus = true;
    this.help.append(element('h2', {}, title), instructions(options), play);
    const helpButton = button('?', () => this.help.showModal(), 'help');
    helpButton.ariaLabel = helpButton.title = 'How to play';
    const header = element(
      'header',
      {},
      element('a', { href: '../', className: 'back' }, 'All games'),
      element('h1', {}, title),
      this.thinkingSwitch,
      button('Restart', () => this.restart(), 'restart'),
      helpButton,
    );
    this.stage.append(this.ending);
    const side = element('aside', {}, this.scores, this.line, this.panel, instructions(options));
    document.body.append(element('main', { className: 'game' }, header, this.stage, side), this.help);
    document.body.dataset.outcome = 'playing';
    this.help.showModal();
    this.stage.addEventListener('pointerdown', ({ offsetX: x, offsetY: y }) => (this.pointer = { x, y }));
    for (const type of ['keydown', 'pointerdown'])
      addEventListener(type, () => (this.pointer = undefined), { capture: true });
  }

  /** Whether the "Show AI thinking" switch is on. */
  get thinking(): boolean {
    return (this.thinkingSwitch.control as HTMLInputElement).checked;
  }

  set thinking(on: boolean) {
    (this.thinkingSwitch.control as HTMLInputElement).checked = on;
  }

  /** True while a dialog, such as the help card, covers the game. */
  get paused(): boolean {
    return document.querySelector('dialog[open]') !== null;
  }

  /** Shows named figures, such as `{ Lives: 3, Wave: '2/8' }`. Cheap enough for every frame. */
  score(figures: Readonly<Record<string, string | number>>): void {
    for (const [name, figure] of Object.entries(figures)) {
      let value = this.values.get(name);
      if (!value) {
        this.values.set(name, (value = element('dd')));
        value.dataset.score = name;
        this.scores.append(element('div', {}, element('dt', {}, name), value));
      }
      setText(value, String(figure));
    }
  }

  /** Shows one line on what is happening, until the game ends. Cheap enough for every frame. */
  status(text: string, tone: Tone = 'plain'): void {
    const isAlarm = tone === 'warning' && text !== this.standing[0];
    this.standing = [text, tone];
    if (isAlarm) this.say();
    else this.showStatus();
  }

  /** Puts a line in the status's place for a few seconds, or until a new warning. With no text, it takes it away. */
  say(text?: string, tone: Tone = 'plain'): void {
    clearTimeout(this.notice?.timer);
    this.notice = text
      ? { text, tone, timer: window.setTimeout(() => this.say(), NOTICE_MILLISECONDS) }
      : undefined;
    this.showStatus();
  }

  /** Takes what the rules said to a move. If they refused it, shows why, and crosses the place that was tapped. */
  answer(refusal: string | undefined): void {
    this.say(refusal, 'warning');
    if (refusal === undefined || !this.pointer) return;
    const cross = element('div', { className: 'refusal', onanimationend: () => cross.remove() });
    cross.style.translate = `${this.pointer.x}px ${this.pointer.y}px`;
    this.stage.append(cross);
  }

  /** Covers the stage with the result. Further calls do nothing until play resumes. */
  end(outcome: 'won' | 'lost', detail: string, ...extraButtons: HTMLElement[]): void {
    if (!this.ending.hidden) return;
    const again = button('Play again', () => this.restart(), 'primary');
    const heading = element('h2', {}, outcome === 'won' ? 'You won!' : 'You lost');
    const buttons = element('div', { className: 'row' }, again, ...extraButtons);
    this.ending.replaceChildren(
      element('div', { className: 'card', role: 'alert' }, heading, element('p', {}, detail), buttons),
    );
    this.ending.hidden = false;
    // The card cannot take the focus until it has appeared.
    this.ending.onanimationend = () => again.focus();
    document.body.dataset.outcome = outcome;
    this.say();
  }

  /** Takes the result away, for a game that goes on after all. */
  resume(): void {
    this.ending.hidden = true;
    document.body.dataset.outcome = 'playing';
    this.say();
  }

  restart(): void {
    this.resume();
    this.options.onRestart();
  }

  /**
   * Calls `frame` before each repaint with the seconds since the last: 0 while paused, and at most 0.1,
   * so that a game does not leap ahead when its tab comes back.
   */
  loop(frame: (seconds: number) => void): void {
    let last: number | undefined;
    const tick = (now: number): void => {
      frame(this.paused ? 0 : Math.min((now - (last ?? now)) / 1000, 0.1));
      last = now;
      requestAnimationFrame(tick);
    };
    requestAnimationFrame(tick);
  }

  private showStatus(): void {
    const { notice, line } = this;
    let [text, tone] = notice ? [notice.text, notice.tone] : this.standing;
    if (!this.ending.hidden) [text, tone] = ['The game is over.', 'plain'];
    setText(line, text);
    line.classList.toggle('warning', tone === 'warning');
  }
}

function instructions({ goal, controls, thinking }: ShellOptions): HTMLElement {
  const rows = [...controls, ['AI thinking', thinking]].flatMap(([input, effect]) => [
    element('dt', {}, input),
    element('dd', {}, effect),
  ]);
  return element(
    'section',
    { className: 'instructions' },
    element('p', {}, goal),
    element('dl', {}, ...rows),
  );
}
