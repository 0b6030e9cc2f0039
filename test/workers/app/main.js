/** Uses a pool as a game would, and prints what happened. */
/* global AbortSignal, crossOriginIsolated, document, URL, Worker */
import { Grid } from 'pathwright';
import PF from 'pathwright/compat';
import { HexGrid } from 'pathwright/hex';
import { WorkerPool } from 'pathwright/workers';

const [from, to] = [
  { x: 0, y: 0 },
  { x: 4, y: 0 },
];
const failureOf = (promise) =>
  promise.then(
    () => 'none',
    (error) => error.name,
  );
const shortCost = async (pool) => (await pool.finder(new Grid(5, 1)).find(from, to)).cost;

function endless(pool, signal) {
  const finder = pool.finder(new Grid(1000, 1000), { algorithm: 'dijkstra', turnCost: 1 });
  return finder.findAll(Array(5000).fill({ from, to: { x: 999, y: 999 } }), { signal });
}

async function play() {
  const pool = new WorkerPool({ size: 2 });
  const grid = new Grid(5, 2);
  const finder = pool.finder(grid);
  const before = finder.find(from, to);
  grid.setTerrain({ x: 2, y: 0 }, '#');
  const after = finder.findAll(Array(3).fill({ from, to }));
  await finder.prepare();
  const seen = {
    isolated: crossOriginIsolated,
    costs: [await before, ...(await after), await finder.find(from, to)].map(({ cost }) => cost),
    field: (await finder.flowField(to)).distanceAt(from),
    hex: (await pool.finder(new HexGrid(5, 1)).find(from, to)).cost,
    compat: new PF.AStarFinder().findPath(0, 0, 4, 0, new PF.Grid(5, 1)).length,
    aborted: await failureOf(endless(pool, AbortSignal.timeout(100))),
    afterAbort: await shortCost(pool),
  };
  await pool.close();

  let worker;
  const own = new WorkerPool({
    size: 1,
    createWorker: () =>
      (worker = new Worker(new URL('./own-worker.js', import.meta.url), { type: 'module' })),
  });
  await shortCost(own);
  const lost = endless(own);
  worker.terminate();
  const broken = new WorkerPool({ size: 1, createWorker: () => new Worker('./missing.js') });
  return {
    ...seen,
    terminated: await failureOf(lost),
    replaced: await shortCost(own),
    missing: await failureOf(shortCost(broken)),
    closed: await failureOf(finder.find(from, to)),
  };
}

play()
  .catch(String)
  .then((seen) => (document.querySelector('output').textContent = JSON.stringify(seen)));
