import { computed, effect, signal } from '@preact/signals';
import type { Editor } from '../editor.js';
import { geometryOf } from '../level/geometry.js';
import { endpointsOf } from '../level/level-data.js';
import { brushBox } from '../level/raster.js';
import { bodyOf } from '../search/mover.js';
import { snapped } from '../tools/shapes.js';
import type { ToolInput } from '../tools/tool.js';
import { ArtLayer, ArtView } from './art-layer.js';
import { Camera } from './camera.js';
import {
  drawAgents,
  drawBodies,
  drawMarkers,
  drawObstacles,
  drawPassages,
  drawPending,
  drawWaypointNodes,
  drawWaypoints,
} from './draw-parts.js';
import { Painter } from './painter.js';
import { COLORS } from './colors.js';
import { drawMesh, SearchLayer } from './search-layer.js';
import { TerrainLayer } from './terrain-layer.js';

/** Runs `draw` at the next frame, and again at the frame after any signal that it read has changed. */
export function everyChange(draw: () => void): () => void {
  let stop = (): void => undefined;
  let request = requestAnimationFrame(function run() {
    let isDue = true;
    stop();
    stop = effect(() => {
      if (isDue) draw();
      else request = requestAnimationFrame(run);
      isDue = false;
    });
  });
  return () => {
    stop();
    cancelAnimationFrame(request);
  };
}

/** How the editor's state is looked at. */
export class Viewport {
  readonly camera: Camera;
  readonly artView: ArtView;
  readonly hasGridLines = signal(true);
  /** Where the pointer or the keyboard's cursor is. */
  readonly cursor = signal<ToolInput | undefined>(undefined);
  /** A drag moves the view, and no tool works: Space is held, or the hand is switched on. */
  readonly isPanning = signal(false);

  constructor(readonly editor: Editor) {
    this.camera = new Camera(editor.shape);
    this.artView = new ArtView(editor);
    const { history, playback, agentPreview, toolbox } = editor;
    effect(() => {
      // Choosing any tool, even the same one again, starts a new list of pending points.
      void toolbox.pending.value;
      this.isPanning.value = false;
    });
    const isMoving = computed(
      () =>
        playback.isPlaying.value ||
        agentPreview.isPlaying.value ||
        agentPreview.interpolation.value < 1 ||
        history.longEdit.value !== undefined,
    );
    effect(() => {
      if (!isMoving.value) return;
      let last: number | undefined;
      let request = requestAnimationFrame(function tick(now) {
        request = requestAnimationFrame(tick);
        // A tab that was hidden goes on from where it was.
        const seconds = Math.min(0.1, (now - (last ?? now)) / 1000);
        last = now;
        history.tick();
        playback.tick(seconds);
        agentPreview.tick(seconds);
      });
      return () => cancelAnimationFrame(request);
    });
  }

  /**
   * Keeps three stacked canvases drawn, each only when what it shows has changed. Gives a function that stops.
   * @param side Which of the algorithms that are shown.
   */
  mount(canvases: readonly HTMLCanvasElement[], side: number): () => void {
    const { history, searchClient, playback, settings, shape, parts } = this.editor;
    const geometry = computed(() => geometryOf(shape.value));
    const terrain = computed(() => {
      const { shown, strength } = this.artView;
      return shown.value
        ? new ArtLayer(geometry.value, shown.value, strength)
        : new TerrainLayer(geometry.value);
    });
    const search = computed(() => new SearchLayer(geometry.value));
    const mode = computed(() => settings.value.mode);
    const layers = [
      (painter: Painter): void =>
        terrain.value.draw(painter, history.levelData.value, this.hasGridLines.value),
      (painter: Painter): void => {
        const { overlay, mesh, outcomes } = searchClient.response.value ?? {};
        painter.clear();
        if (overlay) search.value.drawOverlay(painter, overlay);
        if (mesh) drawMesh(painter, mesh);
        if (mode.value === 'waypoints') drawWaypoints(painter, parts.value);
        if (outcomes?.[side])
          search.value.drawOutcome(
            painter,
            outcomes[side],
            playback.step.value,
            overlay ? 'none' : outcomes.length > 1 ? 'tint' : 'marks',
          );
      },
      (painter: Painter): void => this.drawMarks(painter),
    ];
    const stops = layers.map((draw, index) => {
      const context = canvases[index].getContext('2d') as CanvasRenderingContext2D;
      return everyChange(() => draw(new Painter(context, geometry.value, this.camera)));
    });
    return () => stops.forEach((stop) => stop());
  }

  private drawMarks(painter: Painter): void {
    const { agentPreview, toolbox, settings, shape } = this.editor;
    const parts = this.editor.parts.value;
    const { mode } = settings.value;
    const cursor = this.cursor.value;
    painter.clear();
    if (mode === 'mesh') drawObstacles(painter, parts);
    if (mode === 'waypoints') drawWaypointNodes(painter, parts);
    if (mode === 'tiles') {
      drawPassages(painter, parts);
      const body = bodyOf(shape.value, settings.value);
      if (body) drawBodies(painter, endpointsOf({ shape: shape.value, parts }), body);
    }
    drawMarkers(painter, parts);
    if (mode === 'tiles') drawAgents(painter, agentPreview.agents.value, agentPreview.interpolation.value);
    if (toolbox.pending.value.length > 0) drawPending(painter, toolbox.pending.value, cursor?.pixel);
    if (cursor && !this.isPanning.value && painter.geometry.grid.contains(cursor.cell))
      this.drawCursor(painter, cursor);
  }

  private drawCursor(painter: Painter, cursor: ToolInput): void {
    const { toolbox } = this.editor;
    const tool = toolbox.tool.value;
    const box = brushBox(cursor.cell, toolbox.usesBrush ? toolbox.brushSize.value : 1);
    painter.context.beginPath();
    if (tool === 'waypoint' || tool === 'obstacle')
      painter.traceDisc(painter.positionOf(snapped(toolbox, cursor)), 5);
    else if (painter.geometry.grid.stagger)
      painter.eachCell(
        (_, x, y) => painter.traceCell(painter.centreOf({ x, y })),
        painter.geometry.crop(box),
      );
    else painter.traceBlock(box);
    painter.stroke(COLORS.text, 1.5, { casing: 1 });
  }
}
