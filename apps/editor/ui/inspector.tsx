import { ArrowRight, Check, Trash2 } from 'lucide-preact';
import type { Point } from 'pathwright';
import type { JSX } from 'preact';
import type { Editor } from '../editor.js';
import { distance } from '../level/geometry.js';
import type { History } from '../level/history.js';
import { rounded } from '../search/messages.js';
import { closeObstacle } from '../tools/shapes.js';
import { AgentsPanel } from './agents-panel.js';
import { Button, NumberInput, Section, TextInput } from './controls.js';

interface Props {
  readonly editor: Editor;
}

interface ListProps<Item> {
  readonly title: string;
  readonly items: readonly Item[];
  readonly nameOf: (item: Item, index: number) => string;
  readonly onChange: (items: Item[]) => void;
  readonly children: (item: Item, set: (changes: Partial<Item>) => void, name: string) => JSX.Element;
}

/** Only the newest are listed past this many, as a list of thousands would slow every stroke. */
const MOST_ROWS = 100;

function List<Item>({ title, items, nameOf, onChange, children }: ListProps<Item>): JSX.Element {
  return (
    <Section title={title}>
      {items.length === 0 && <p class="note">None yet.</p>}
      {items.length > MOST_ROWS && (
        <p class="note">
          The last {MOST_ROWS} of {items.length}.
        </p>
      )}
      {[...items.entries()].slice(-MOST_ROWS).map(([index, item]) => (
        <div class="row item" key={index}>
          {children(
            item,
            (changes) => onChange(items.with(index, { ...item, ...changes })),
            nameOf(item, index),
          )}
          <Button
            icon={Trash2}
            label={`Remove ${nameOf(item, index)}`}
            look="icon"
            onClick={() => onChange(items.toSpliced(index, 1))}
          />
        </div>
      ))}
    </Section>
  );
}

function place({ x, y }: Point): string {
  return `${x},${y}`;
}

/** The cost and the direction of a link or an edge. */
function CostAndDirection(props: {
  name: string;
  cost: number;
  oneWay?: boolean;
  history: History;
  set: (changes: { cost: number } | { oneWay: boolean }) => void;
}): JSX.Element {
  const { name, cost, oneWay = false, history, set } = props;
  return (
    <>
      <span>{name}</span>
      <NumberInput
        label={`Cost of ${name}`}
        value={cost}
        range={[0, 1e9]}
        history={history}
        onChange={(cost) => set({ cost })}
      />
      <Button
        icon={ArrowRight}
        label={`${name} is one-way`}
        look="icon"
        pressed={oneWay}
        onClick={() => set({ oneWay: !oneWay })}
      />
    </>
  );
}

function Markers({ editor: { parts, history } }: Props): JSX.Element {
  return (
    <List
      title="Markers"
      items={parts.value.markers}
      nameOf={(marker) => `the marker at ${place(marker)}`}
      onChange={(markers) => history.change({ markers })}
    >
      {(marker, set, name) => (
        <>
          <TextInput
            history={history}
            label={`Name of ${name}`}
            value={marker.name}
            onChange={(name) => set({ name })}
          />
          <TextInput
            history={history}
            label={`Kind of ${name}`}
            placeholder="kind"
            value={marker.kind ?? ''}
            onChange={(kind) => set({ kind: kind || undefined })}
          />
        </>
      )}
    </List>
  );
}

function Links({ editor: { parts, history } }: Props): JSX.Element {
  return (
    <List
      title="Links and their costs"
      items={parts.value.links}
      nameOf={({ from, to }) => `${place(from)} to ${place(to)}`}
      onChange={(links) => history.change({ links })}
    >
      {({ cost, oneWay }, set, name) => <CostAndDirection {...{ name, cost, oneWay, history, set }} />}
    </List>
  );
}

function Edges({ editor: { parts, history } }: Props): JSX.Element {
  const { nodes, edges } = parts.value.waypoints;
  const places = new Map<string, Point>(nodes.map((node) => [node.id, node]));
  const lengthOf = (from: string, to: string): number =>
    rounded(distance(places.get(from) as Point, places.get(to) as Point));
  return (
    <List
      title="Edges and their costs"
      items={edges}
      nameOf={({ from, to }) => `${from} to ${to}`}
      onChange={(edges) => history.change({ waypoints: { nodes, edges } })}
    >
      {({ from, to, cost = lengthOf(from, to), oneWay }, set, name) => (
        <CostAndDirection {...{ name, cost, oneWay, history, set }} />
      )}
    </List>
  );
}

function Obstacles({ editor: { parts, history, toolbox } }: Props): JSX.Element {
  return (
    <>
      {toolbox.pending.value.length >= 3 && (
        <div class="section">
          <Button
            icon={Check}
            label="Close the outline"
            shortcut="C"
            onClick={() => closeObstacle(toolbox)}
          />
        </div>
      )}
      <List
        title="Obstacles"
        items={parts.value.obstacles}
        nameOf={(_, index) => `obstacle ${index + 1}`}
        onChange={(obstacles) => history.change({ obstacles })}
      >
        {(obstacle, set, name) => (
          <TextInput
            history={history}
            label={`Name of ${name}`}
            placeholder={name}
            value={obstacle.name ?? ''}
            onChange={(name) => set({ name: name || undefined })}
          />
        )}
      </List>
    </>
  );
}

/** Lists what the chosen tool makes, for renaming, pricing and removing. */
export function Inspector({ editor }: Props): JSX.Element {
  const { mode } = editor.settings.value;
  const tool = editor.toolbox.tool.value;
  if (mode !== 'tiles') return mode === 'mesh' ? <Obstacles editor={editor} /> : <Edges editor={editor} />;
  return (
    <>
      {tool === 'marker' && <Markers editor={editor} />}
      {tool === 'link' && <Links editor={editor} />}
      {(tool === 'agent' || !editor.agentPreview.isEmpty.value) && (
        <AgentsPanel agentPreview={editor.agentPreview} />
      )}
    </>
  );
}
