import {
  ArrowBigRight,
  Brush,
  CircleDot,
  CirclePlay,
  Eraser,
  Flag,
  MapPin,
  PaintBucket,
  Pentagon,
  Pipette,
  Slash,
  Spline,
  Square,
  Users,
  Waypoints,
  type LucideIcon,
} from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import type { Editor } from '../editor.js';
import { MODES } from '../search/settings.js';
import { TOOLS, TOOLS_BY_MODE } from '../tools/catalogue.js';
import { LARGEST_BRUSH, type ToolName } from '../tools/tool.js';
import { Button, LabelledField, Segments } from './controls.js';
import { Inspector } from './inspector.js';
import { Palette } from './palette.js';

const ICONS: Record<ToolName, LucideIcon> = {
  brush: Brush,
  line: Slash,
  rectangle: Square,
  fill: PaintBucket,
  erase: Eraser,
  pick: Pipette,
  start: CirclePlay,
  end: Flag,
  marker: MapPin,
  link: Spline,
  oneWay: ArrowBigRight,
  agent: Users,
  waypoint: CircleDot,
  edge: Waypoints,
  removeWaypoint: Eraser,
  obstacle: Pentagon,
  removeObstacle: Eraser,
};

export function DrawPanel({
  editor,
  children,
}: {
  editor: Editor;
  children: ComponentChildren;
}): JSX.Element {
  const { toolbox } = editor;
  const { mode } = editor.settings.value;
  const tool = toolbox.tool.value;
  return (
    <aside class="panel draw" aria-label="Draw">
      <div class="section modes">
        <Segments label="Mode" value={mode} options={MODES} onChange={(mode) => editor.configure({ mode })} />
      </div>
      <div class="section toolbox">
        <div class="tools" role="group" aria-label="Tools">
          {TOOLS_BY_MODE[mode].map((name) => (
            <Button
              key={name}
              icon={ICONS[name]}
              label={TOOLS[name].label}
              shortcut={TOOLS[name].key}
              look="plain"
              pressed={name === tool}
              onClick={() => toolbox.choose(name)}
            />
          ))}
        </div>
        <p class="note hint">{TOOLS[tool].hint}</p>
      </div>
      <Inspector editor={editor} />
      {mode === 'tiles' && <Palette editor={editor} />}
      {toolbox.usesBrush && (
        <div class="section">
          <LabelledField label={`Brush size ${toolbox.brushSize.value}`}>
            {(id) => (
              <input
                id={id}
                type="range"
                min={1}
                max={LARGEST_BRUSH}
                value={toolbox.brushSize.value}
                onInput={(event) => (toolbox.brushSize.value = event.currentTarget.valueAsNumber)}
              />
            )}
          </LabelledField>
        </div>
      )}
      {children}
    </aside>
  );
}
