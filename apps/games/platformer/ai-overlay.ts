/** What the "Show AI thinking" switch draws. */
import type { Point } from 'pathwright';
import type { Future, JumpEdge } from 'pathwright/platformer';
import type { View } from '../shared/view.js';
import type { Chase } from './chase.js';
import type { PlatformerGame } from './rules.js';

const OUTCOME_COLORS = { alive: '#8ff3ffb0', hurt: '#ffa53d', dead: '#ff4d5e', won: '#8dff7a' };
/** How long a future stays on show, in frames, and the most that do. */
const FADE_FRAMES = 50;
const MOST_FUTURES = 2000;

export class AiOverlay {
  private tried: { frame: number; future: Future<Chase> }[] = [];
  private readonly jumps: JumpEdge[];

  constructor(private readonly game: PlatformerGame) {
    this.jumps = game.chaser.graph.edges();
  }

  /** Call after each frame that the bot plays. */
  remember(): void {
    const {
      bot,
      state: { frame },
    } = this.game;
    const fresh = bot.futures.map((future) => ({ frame, future }));
    this.tried = [...this.tried.filter((old) => old.frame > frame - FADE_FRAMES), ...fresh].slice(
      -MOST_FUTURES,
    );
  }

  draw(view: View, isBotPlaying: boolean): void {
    const { bot, chaser, state } = this.game;
    if (isBotPlaying) {
      for (const [outcome, color] of Object.entries(OUTCOME_COLORS)) {
        const futures = this.tried.filter(({ future }) => future.outcome === outcome);
        trace(
          view,
          futures.map(({ future }) => [future.from.hero, future.to.hero]),
          color,
          outcome === 'alive' ? 0.04 : 0.08,
        );
      }
      trace(view, [[state, ...bot.plan.map((press) => press.to.hero)]], '#ffe45c', 0.12);
    } else {
      const cell = chaser.graph.cellUnder(state);
      const moves = this.jumps.filter(({ to }) => to.x === cell?.x && to.y === cell.y);
      trace(
        view,
        moves.map((edge) => chaser.graph.bodiesAlong(edge)),
        '#ffffff99',
        0.04,
      );
    }
    trace(
      view,
      chaser.edges.map((edge) => chaser.graph.bodiesAlong(edge)),
      '#e58bff',
      0.12,
    );
  }
}

/** Draws lines of feet at the height of the chest. */
function trace({ context }: View, lines: readonly (readonly Point[])[], color: string, width: number): void {
  context.beginPath();
  for (const line of lines) {
    context.moveTo(line[0].x, line[0].y - 0.45);
    for (const { x, y } of line) context.lineTo(x, y - 0.45);
  }
  context.strokeStyle = color;
  context.lineWidth = width;
  context.lineCap = 'butt';
  context.stroke();
}
