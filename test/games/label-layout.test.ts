import fc from 'fast-check';
import { expect, it } from 'vitest';
import { LabelLayout } from '../../apps/games/shared/label-layout.js';

const gap = (a, b) =>
  Math.max(a.x - b.x - b.width, b.x - a.x - a.width, a.y - b.y - b.height, b.y - a.y - a.height);

it('keeps labels on the screen, and off each other and the characters', () => {
  const between = (min: number, max: number) => fc.integer({ min, max });
  const box = fc.record({
    x: between(-40, 300),
    y: between(-40, 200),
    width: between(10, 90),
    height: between(10, 60),
  });
  fc.assert(
    fc.property(box, fc.array(box, { maxLength: 20 }), between(0, 110), (character, labels, leeway) => {
      const layout = new LabelLayout(300, 200);
      layout.reserve(character);
      const placed = labels.flatMap((label) => layout.place(label, leeway) ?? []);
      placed.forEach((one, i) => {
        expect(
          Math.min(one.x, one.y, 300 - one.x - one.width, 200 - one.y - one.height),
        ).toBeGreaterThanOrEqual(0);
        for (const other of [character, ...placed.slice(0, i)])
          expect(gap(one, other)).toBeGreaterThanOrEqual(0);
      });
    }),
    { seed: 3 },
  );
});

it('finds room for the plans of five guards in one spot, and leaves out a label that may not move', () => {
  const layout = new LabelLayout(900, 700);
  const plan = { x: 400, y: 300, width: 90, height: 60 };
  const placed = Array.from({ length: 5 }, () => layout.place(plan, 110));
  expect(placed[0]).toEqual(plan);
  expect(placed).not.toContain(undefined);
  expect(layout.place(plan, 0)).toBeUndefined();
});
