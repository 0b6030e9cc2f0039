import { CircleCheck, CircleSlash, Info, Pause, Play, SkipBack, TriangleAlert } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Editor } from '../editor.js';
import { rounded, type Outcome } from '../search/messages.js';
import { algorithmsShown, stepOptions } from '../search/mover.js';
import { SPEEDS } from '../search/playback.js';
import { ALGORITHMS } from '../search/settings.js';
import { MOST_STEPS } from '../search/timeline.js';
import { COLORS } from '../view/colors.js';
import { attachKeyboard } from '../view/keyboard.js';
import { attachPointer } from '../view/pointer.js';
import type { Viewport } from '../view/viewport.js';
import { propsOf } from './commands.js';
import { Button } from './controls.js';

interface Props {
  readonly viewport: Viewport;
}

function counted(count: number): string {
  return count.toLocaleString('en-US');
}

function CanvasStack({ viewport, side }: Props & { side: number }): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const view = element.current as HTMLDivElement;
    const listening = new AbortController();
    attachPointer(view, viewport, listening.signal);
    attachKeyboard(view, viewport, listening.signal);
    const measure = (): void => {
      const { width, height } = view.getBoundingClientRect();
      if (side === 0)
        viewport.camera.size.value = { width: width || 1, height: height || 1, density: devicePixelRatio };
    };
    // A move to a screen of another density changes no size in CSS pixels.
    const watchDensity = (): void => {
      measure();
      matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener('change', watchDensity, {
        once: true,
        signal: listening.signal,
      });
    };
    watchDensity();
    const observer = new ResizeObserver(measure);
    observer.observe(view);
    const stop = viewport.mount([...view.querySelectorAll('canvas')], side);
    return () => {
      stop();
      observer.disconnect();
      listening.abort();
    };
  }, []);
  return (
    <div
      ref={element}
      class="view"
      role="application"
      tabIndex={0}
      aria-label="The level. Arrows move the cursor, and Enter uses the tool."
    >
      <canvas />
      <canvas />
      <canvas />
    </div>
  );
}

function SearchStats({ outcome, noun }: { outcome: Outcome; noun: string }): JSX.Element {
  const { cost, expanded, milliseconds } = outcome;
  return (
    <span class="figures">
      {cost < Infinity && (
        <span>
          cost <b>{rounded(cost)}</b>{' '}
        </span>
      )}
      <span>
        <b>{counted(expanded)}</b> {noun} expanded{' '}
      </span>
      <span>
        <b>{milliseconds < 0.1 ? '<0.1' : milliseconds.toFixed(1)}</b> ms
      </span>
    </span>
  );
}

const VERDICTS = {
  found: [CircleCheck, 'Path found'],
  'stepped-out': [TriangleAlert, 'The Start is blocked'],
  unreachable: [CircleSlash, 'No path'],
  idle: [Info, ''],
} as const;

function Status({ viewport, side }: Props & { side: number }): JSX.Element {
  const { history, searchClient, settings } = viewport.editor;
  const outcome = searchClient.response.value?.outcomes[side];
  const algorithms = algorithmsShown(settings.value);
  const status = outcome?.status ?? 'idle';
  const [Icon, verdict] = VERDICTS[status];
  const isBusy = searchClient.isBusy.value;
  // A cell is expanded once for each heading that costs a turn, and for an odd and an even count of diagonals.
  const { turnCost, diagonalCost } = stepOptions(history.levelData.peek(), settings.value);
  const noun =
    settings.value.mode === 'tiles' && !turnCost && diagonalCost !== 'alternating' ? 'cells' : 'nodes';
  return (
    <div class={`status ${status}`}>
      <div role="status" aria-busy={isBusy}>
        {algorithms.length > 1 && <span class="badge">{ALGORITHMS[algorithms[side]]} </span>}
        <strong>
          <Icon size={16} aria-hidden />
          {verdict}{' '}
        </strong>
        {outcome?.why && <span class="why">{outcome.why} </span>}
        {!outcome && <span class="why">{isBusy ? 'Searching…' : 'Not searched yet.'}</span>}
        {outcome && status !== 'idle' && <SearchStats outcome={outcome} noun={noun} />}
      </div>
      {side === 0 && !settings.value.live && <Button {...propsOf(viewport, 'find')} look="primary" />}
    </div>
  );
}

function Legend({ editor }: { editor: Editor }): JSX.Element | null {
  const { overlay } = editor.searchClient.response.value ?? {};
  const key = (text: string, kind: string, color: string): JSX.Element => (
    <span>
      <i class={kind} style={{ color }} />
      {text}
    </span>
  );
  if (overlay?.kind === 'split')
    return (
      <p class="legend">
        {key('Start’s region', 'patch', COLORS.start)}
        {key('End’s region', 'patch', COLORS.end)}
      </p>
    );
  if (overlay) return <p class="legend">{overlay.caption}</p>;
  if (editor.playback.length.value === 0) return null;
  return (
    <p class="legend">
      {key('Open', 'ring', COLORS.ring)}
      {key('Closed', 'dot', COLORS.closed)}
      <span class="tip">Zoom in for each cell’s costs</span>
    </p>
  );
}

/** The size of the level, or what is under the cursor. */
function Readout({ viewport }: Props): JSX.Element {
  const { shape, cells, parts } = viewport.editor.history.levelData.value;
  const cell = viewport.cursor.value?.cell;
  const index = cell ? viewport.editor.toolbox.geometry.indexOf(cell.x, cell.y) : -1;
  return (
    <p class="readout" aria-live="polite">
      {cell && index >= 0
        ? `${cell.x}, ${cell.y} · ${parts.terrains[cells[index]].name}`
        : `${shape.width} × ${shape.height}`}
    </p>
  );
}

function PlaybackBar({ viewport }: Props): JSX.Element {
  const { playback } = viewport.editor;
  const length = playback.length.value;
  const step = Math.min(playback.step.value, length);
  const disabled = length === 0;
  const isPlaying = playback.isPlaying.value;
  return (
    <div class="transport" role="group" aria-label="Replay the search">
      <Button
        icon={SkipBack}
        label="Back to the first step"
        look="icon"
        class="roomy"
        disabled={disabled}
        onClick={() => playback.seek(0)}
      />
      <Button {...propsOf(viewport, 'back')} look="icon" disabled={disabled} />
      <Button
        {...propsOf(viewport, 'play')}
        icon={isPlaying ? Pause : Play}
        label={isPlaying ? 'Pause the search' : 'Play the search'}
        look="icon"
        class="primary"
        disabled={disabled}
      />
      <Button {...propsOf(viewport, 'forward')} look="icon" disabled={disabled} />
      <input
        type="range"
        aria-label="Search step"
        min={0}
        max={length}
        value={step}
        disabled={disabled}
        onInput={(event) => playback.seek(event.currentTarget.valueAsNumber)}
      />
      <span
        class="steps"
        title={length === MOST_STEPS ? 'A longer search is recorded only this far' : undefined}
      >
        {counted(step)} / {length === MOST_STEPS && 'first '}
        {counted(length)}
      </span>
      <select
        aria-label="Steps a second"
        value={playback.speed.value}
        onChange={(event) => (playback.speed.value = Number(event.currentTarget.value))}
      >
        {SPEEDS.map((speed) => (
          <option key={speed} value={speed}>
            {speed}/s
          </option>
        ))}
      </select>
    </div>
  );
}

export function Stage({ viewport }: Props): JSX.Element {
  const { editor } = viewport;
  const settings = editor.settings.value;

  return (
    <main class={`stage ${settings.mode} ${viewport.isPanning.value ? 'panning' : ''}`}>
      <div class="sides">
        {algorithmsShown(settings).map((_, side) => (
          <div class="side" key={side}>
            <Status viewport={viewport} side={side} />
            <CanvasStack viewport={viewport} side={side} />
          </div>
        ))}
      </div>
      <div class="view-bar">
        <Legend editor={editor} />
        <Readout viewport={viewport} />
        <Button {...propsOf(viewport, 'pan')} look="icon" pressed={viewport.isPanning.value} />
        <Button {...propsOf(viewport, 'grid')} look="icon" pressed={viewport.hasGridLines.value} />
        <Button {...propsOf(viewport, 'zoomOut')} look="icon" />
        <Button {...propsOf(viewport, 'zoomIn')} look="icon" />
        <Button {...propsOf(viewport, 'fit')} look="icon" />
      </div>
      {settings.mode === 'tiles' && settings.showSearch && <PlaybackBar viewport={viewport} />}
    </main>
  );
}
