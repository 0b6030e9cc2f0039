import { bakeNavMesh, readGltf, readObj } from 'pathwright/bake';
import { Box3, Vector3, type Mesh } from 'three';
import { button, element, setText } from '../shared/element.js';
import { Shell } from '../shared/shell.js';
import { block, buildLevel, GATE, LEAP, MUD, showGeometry, START, trianglesOf } from './level.js';
import { Outing } from './rules.js';
import { BridgeScene } from './scene.js';

const shell = new Shell({
  title: 'Bridge',
  goal: 'Send a crowd over the bridge, under it, or up the stairs. The navigation mesh is baked from the level as the page opens.',
  controls: [
    ['Tap the ground', 'Send the crowd there'],
    ['Drag, pinch or scroll', 'Look around'],
    ['Drop a file', 'Walk in your own .glb or .obj level'],
  ],
  thinking: 'The mesh in blue, its mud in orange, a one-way leap in purple, and each path in white',
  onRestart: () => void attempt(openBridge),
});

let outing: Outing | undefined;
let isBaking = false;
let gate: { id: number; model: Mesh; isShut: boolean } | undefined;

const gateButton = button('Shut the gate', () => {
  if (!outing || !gate) return;
  gate.isShut = !gate.isShut;
  if (gate.isShut) outing.mesh.shutDoor(gate.id);
  else outing.mesh.openDoor(gate.id);
  shell.say(
    gate.isShut ? 'The gate is shut. The way across is by the stairs and the ramp.' : 'The gate is open.',
  );
});
const picker = element('input', { type: 'file', accept: '.glb,.gltf,.obj', hidden: true });
picker.onchange = () => {
  void attempt(() => openFile(picker.files?.[0]));
  picker.value = '';
};
shell.panel.append(
  element(
    'div',
    { className: 'row' },
    gateButton,
    button('Open a level', () => picker.click()),
    picker,
  ),
);
addEventListener('dragover', (event) => event.preventDefault());
addEventListener('drop', (event) => {
  event.preventDefault();
  void attempt(() => openFile(event.dataTransfer?.files[0]));
});

function onProgress(share: number, stage: string): void {
  shell.status(`Baking the mesh, ${Math.round(100 * share)}%: ${stage.toLowerCase()}`);
}

async function attempt(work: () => Promise<void>): Promise<void> {
  if (isBaking) return;
  isBaking = true;
  shell.say();
  await work().catch((error: Error) => shell.status(`That did not open: ${error.message}`, 'warning'));
  isBaking = false;
}

async function openBridge(): Promise<void> {
  const level = buildLevel();
  const mesh = await bakeNavMesh(trianglesOf(level), { radius: 0.3, onProgress });
  mesh.addArea(MUD, 'mud');
  mesh.addLink(LEAP.from, LEAP.to, { name: 'leap', oneWay: true });
  // The gate joins the level after baking, or it would be a wall for good.
  gate = {
    id: mesh.addDoor(GATE),
    model: block(3.75, 0, -4.65, 0.15, 1.7, 3.3, 0xb3402f).translateY(3),
    isShut: false,
  };
  scene.show(level.add(gate.model), (outing = new Outing(mesh, START)));
  shell.status('Tap the ground to send the crowd.');
}

async function openFile(file: File | undefined): Promise<void> {
  if (file === undefined) return;
  const bytes = new Uint8Array(await file.arrayBuffer());
  const load = (path: string): never => {
    throw new Error(`its triangles are in ${path}. Export it as one .glb file`);
  };
  const geometry = /\.obj$/i.test(file.name) ? readObj(bytes) : await readGltf(bytes, { load });
  const level = showGeometry(geometry);
  // A level that is far from the size of one in metres gets walkers to suit.
  const { x, z } = new Box3().setFromObject(level).getSize(new Vector3());
  const radius = Math.min(Math.max(0.3, Math.max(x, z) / 300), Math.max(x, z) / 40);
  const mesh = await bakeNavMesh(geometry, { radius: radius || 0.3, oneSided: true, onProgress });
  gate = undefined;
  scene.show(level, (outing = new Outing(mesh)));
  shell.status(`${file.name} is baked. Tap the ground to send the crowd.`);
}

const scene = new BridgeScene(shell.stage, (point) => {
  if (outing === undefined) return;
  if (point === undefined) shell.answer('There is no ground there.');
  else if (outing.send(point)) shell.say('On their way.');
  else shell.answer('No way leads there, so they go as near as they can.');
});

shell.loop((seconds) => {
  if (outing === undefined || isBaking) return;
  outing.crowd.step(seconds);
  gateButton.disabled = gate === undefined;
  setText(gateButton, gate?.isShut ? 'Open the gate' : 'Shut the gate');
  // It sinks into the bridge to open.
  if (gate)
    gate.model.scale.y +=
      ((gate.isShut ? 1 : 0.02) - gate.model.scale.y) * (seconds > 0 ? Math.min(1, 10 * seconds) : 1);
  shell.score({ Walking: outing.walking, Polygons: outing.mesh.polygons.length });
  scene.draw(outing, shell.thinking);
});
void attempt(openBridge);
