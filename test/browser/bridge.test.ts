import { Document, NodeIO } from '@gltf-transform/core';
import { expect, test } from 'vitest';
import { YARD } from '../bake/levels.js';
import { eventually, useGame } from '../support/game-page.js';

const open = useGame('bridge');

test.each(['desktop', 'portrait'] as const)(
  'a tap sends the crowd, and the gate shuts, on %s',
  async (screen) => {
    const game = await open(screen);
    await game.press('Play');
    await eventually(() => game.status()).toContain('Tap the ground');
    const { x, y, width, height } = (await game.page.locator('canvas').boundingBox())!;
    await game.tapPage({ x: x + 10, y: y + 10 });
    await eventually(() => game.status()).toContain('no ground there');
    await game.tapPage({ x: x + 0.45 * width, y: y + 0.62 * height });
    await eventually(() => game.score('Walking')).toBe('24');
    const polygons = Number(await game.score('Polygons'));
    await game.press('Show AI thinking');
    await game.press('Shut the gate');
    await eventually(async () => Number(await game.score('Polygons'))).toBeLessThan(polygons);
  },
);

test('a dropped glTF file is baked, and a bad one is explained', async () => {
  const document = new Document();
  const positions = document
    .createAccessor()
    .setType('VEC3')
    .setArray(Float32Array.from(YARD))
    .setBuffer(document.createBuffer());
  const mesh = document
    .createMesh()
    .addPrimitive(document.createPrimitive().setAttribute('POSITION', positions));
  document.createScene().addChild(document.createNode().setMesh(mesh));
  const game = await open('desktop');
  const drop = (bytes: number[]) =>
    game.page.evaluate((numbers) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(numbers)], '<b>yard.glb'));
      dispatchEvent(new DragEvent('drop', { dataTransfer }));
    }, bytes);
  await game.press('Play');
  await eventually(() => game.status()).toContain('Tap the ground');
  await drop([...(await new NodeIO().writeBinary(document))]);
  await eventually(() => game.status()).toContain('<b>yard.glb is baked');
  await drop([1, 2, 3]);
  await eventually(() => game.status()).toContain('not glTF');
  expect(Number(await game.score('Polygons'))).toBeGreaterThan(0);
});
