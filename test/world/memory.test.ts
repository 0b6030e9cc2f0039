import { flowField, Grid } from 'pathwright';
import { World, WorldFinder } from 'pathwright/world';
import { describe, expect, it } from 'vitest';

const at = (x, y, z = 0) => ({ x, y, z });

describe('the memory of a world', () => {
  it('does not grow with queries from outside it', () => {
    const world = new World();
    world.paste(new Grid(4, 4), at(0, 0));
    const finder = new WorldFinder(world);
    for (let i = 0; i < 100; i++) expect(finder.find(at(40 * i, 99), at(1, 1)).status).toBe('unreachable');
    expect(finder.mover.table.count).toBeLessThan(4);
  });

  it('keeps nothing of a link that is removed, though a pinned search still takes it', () => {
    const world = new World();
    world.paste(new Grid(4, 4), at(0, 0));
    const link = world.addLink(at(500, 0), at(0, 0));
    const search = new WorldFinder(world).begin(at(500, 0), at(3, 0)).pin();
    search.step(0);
    world.removeLink(link);
    world.unload();
    expect(search.finish().cost).toBe(4);
    expect([world.costAt(at(500, 0)), world.chunks.length]).toEqual([Infinity, 1]);
  });

  it('does not grow with the costs that were pasted over', () => {
    const world = new World();
    const finder = new WorldFinder(world);
    world.paste(Grid.fromText('.7'), at(0, 0));
    for (let cost = 1; cost < 2500; cost++) {
      world.paste(new Grid(1, 1, { costs: { '.': cost } }), at(0, 0));
      expect([finder.costAt(at(0, 0)), finder.costAt(at(1, 0))]).toEqual([cost, 7]);
    }
    expect(world.store.laidAt(0, 0, 0).palette.length).toBeLessThan(6);
    expect(finder.mover.table.pageAt(0, 0, 0).costs.length).toBeLessThan(2100);
  });

  it('does not have a flow field follow a tunnel past its bound', () => {
    const rock = new Grid(32, 32, { fill: '#' });
    const world = new World({ generate: () => rock });
    const field = flowField(new WorldFinder(world), at(0, 0), { maxCost: 40 });
    for (let x = 0; x < 1000; x++) {
      world.setTerrain(at(x, 0), '.');
      expect(field.distanceAt(at(x, 0))).toBe(x <= 40 ? x : Infinity);
    }
    expect(field.current().network.nodeCount).toBeLessThan(10 * 1024);
  });
});
