import { Grid, GridFinder } from 'pathwright';
import { Graph, GraphFinder } from 'pathwright/graph';
import { describe, expect, test } from 'vitest';

function closedCosts(search) {
  search.finish();
  return search.nodes().flatMap(({ state, g }) => (state === 'closed' ? g : []));
}

describe.each(['greedy', 'bfs'])('a watched %s search gives the cost so far as g', (algorithm) => {
  test('on a grid', () => {
    const finder = new GridFinder(Grid.fromText('.~.~', { costs: { '~': 5 } }), { algorithm });
    expect(closedCosts(finder.begin({ x: 0, y: 0 }, { x: 3, y: 0 }, { watch: true }))).toEqual([0, 5, 6, 11]);
  });

  test('with turns', () => {
    const finder = new GridFinder(Grid.fromText('..\n#.'), { algorithm, turnCost: 3 });
    expect(closedCosts(finder.begin({ x: 0, y: 0 }, { x: 1, y: 1 }, { watch: true })).at(-1)).toBe(5);
  });

  test('on a graph', () => {
    const graph = new Graph();
    for (const x of [0, 1, 2]) graph.addNode(x, { x, y: 0 });
    graph.addEdge(0, 1, { cost: 4 });
    graph.addEdge(1, 2, { cost: 3 });
    expect(closedCosts(new GraphFinder(graph, { algorithm }).begin(0, 2, { watch: true }))).toEqual([
      0, 4, 7,
    ]);
  });
});
