import { describe, expect, it } from 'vitest';
import { Camera } from '../../apps/games/shared/camera.js';
import { Gestures } from '../../apps/games/shared/gestures.js';

const at = (x: number, y: number) => ({ x, y });
const near = ({ x, y }) => ({ x: expect.closeTo(x), y: expect.closeTo(y) });

/** A board of 1000 by 500 that drags and pinches move, and a list of the taps and finished drags on it. */
function board(across = 400, down = 200) {
  const camera = new Camera({ width: 1000, height: 500, turnToFit: true, closest: 2 });
  camera.fit(across, down);
  const heard: string[] = [];
  const gestures = new Gestures({
    tap: ({ x, y }) => heard.push(`tap ${x},${y}`),
    tapAgain: () => heard.push('again'),
    up: (_, from) => from && heard.push('dragged'),
    drag: (from, to) => camera.move(from, to),
    pinch: (from, to, factor) => camera.move(from, to, factor),
  });
  const click = (point, time) => {
    gestures.down(1, point, time);
    gestures.up(1, time + 60);
  };
  return { camera, gestures, heard, click };
}

describe('a tap', () => {
  it('may wobble a little', () => {
    const { gestures, heard } = board();
    gestures.down(1, at(50, 50), 0);
    gestures.move(1, at(55, 54));
    gestures.up(1, 80);
    expect(heard).toEqual(['tap 50,50']);
  });

  it('counts once in a double click, but again after a pause or in another place', () => {
    const { click, heard } = board();
    click(at(50, 50), 0);
    click(at(52, 49), 200);
    click(at(50, 50), 800);
    click(at(70, 50), 900);
    expect(heard).toEqual(['tap 50,50', 'again', 'tap 50,50', 'tap 70,50']);
  });

  it('is not the second half of a double click on a card that covered the board', () => {
    const { gestures, click, heard } = board();
    gestures.noteTap(at(50, 50), 0);
    click(at(50, 50), 150);
    expect(heard).toEqual(['again']);
  });

  it('is not a press that the browser cancels, or a drag that comes back', () => {
    const { gestures, heard } = board();
    gestures.down(1, at(50, 50), 0);
    gestures.cancel(1);
    gestures.down(2, at(50, 50), 1000);
    gestures.move(2, at(90, 50));
    gestures.move(2, at(50, 50));
    gestures.up(2, 1200);
    expect(heard).toEqual(['dragged']);
  });
});

describe('two fingers', () => {
  it.each([
    [1, 2],
    [2, 1],
  ])('neither tap nor drag when finger %i lifts first, and the next tap counts', (first, second) => {
    const { gestures, heard, click } = board();
    gestures.down(1, at(50, 50), 0);
    gestures.down(2, at(90, 50), 10);
    gestures.move(2, at(150, 50));
    gestures.up(first, 200);
    gestures.up(second, 210);
    click(at(50, 50), 300);
    expect(heard).toEqual(['tap 50,50']);
  });

  it.each([
    ['wide', 400, 200],
    ['tall', 200, 400],
  ])('keep hold of the ground as they zoom and pan on a %s screen', (shape, across, down) => {
    const { gestures, camera } = board(across, down);
    const [from, to] = [
      [at(80, 100), at(120, 100)],
      [at(50, 110), at(170, 110)],
    ];
    const held = from.map((finger) => camera.toWorld(finger));
    from.forEach((finger, id) => gestures.down(id, finger, 0));
    to.forEach((finger, id) => gestures.move(id, finger));
    expect([camera.turned, camera.scale]).toEqual([shape === 'tall', expect.closeTo(1.2)]);
    expect(held.map((point) => camera.toScreen(point))).toEqual(to.map(near));

    gestures.up(0, 100);
    gestures.move(1, at(160, 90));
    expect(camera.toScreen(held[1])).toEqual(near(at(160, 90)));
  });
});

describe('the camera', () => {
  it('stays on the board, between the whole of it and its closest', () => {
    const { camera } = board();
    camera.move(at(0, 0), at(900, 900), 100);
    expect(camera.visible).toEqual({ x: 0, y: 0, width: 200, height: 100 });
    camera.move(at(0, 0), at(-900, 0), 0.001);
    expect(camera.visible).toEqual({ x: 0, y: 0, width: 1000, height: 500 });
  });

  it('goes closer by steps, and then back to the whole board', () => {
    const { camera } = board();
    const scales = [1, 2, 3].map(() => (camera.cycleZoom(), camera.scale));
    expect(scales).toEqual([0.8, 1.6, 0.4]);
  });

  it('does not move in a game that has no zoom', () => {
    const camera = new Camera({ x: -1, y: -1, width: 10, height: 10 });
    camera.fit(100, 100);
    camera.move(at(0, 0), at(30, 30), 2);
    expect(camera.matrix).toEqual([10, 0, 0, 10, 10, 10]);
  });
});
