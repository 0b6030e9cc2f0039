import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { WorkerPool } from 'pathwright/workers';
import { build } from 'vite';
import { afterAll, beforeAll, onTestFinished } from 'vitest';

/** Gives a maker of pools on real threads, which run the worker script bundled from the source. */
export function usePools() {
  const folder = mkdtempSync(join(tmpdir(), 'pathwright-worker-'));
  beforeAll(async () => {
    await build({
      configFile: false,
      logLevel: 'error',
      ssr: { noExternal: true },
      build: {
        ssr: 'src/workers/pathwright/worker.ts',
        outDir: folder,
        rolldownOptions: { output: { entryFileNames: 'worker.mjs' } },
      },
    });
  });
  afterAll(() => rmSync(folder, { recursive: true }));
  return (size) => {
    const threads = [];
    /** Every update that any worker was sent. */
    const updates = [];
    const forgotten = [];
    const pool = new WorkerPool({
      size,
      createWorker() {
        const thread = new Worker(join(folder, 'worker.mjs'));
        const post = thread.postMessage.bind(thread);
        thread.postMessage = (message) => {
          if (message.path?.[0] === 'follow') updates.push(...message.argumentList[0].value);
          if (message.path?.[0] === 'forget') forgotten.push(message.argumentList[0].value);
          post(message);
        };
        threads.push(thread);
        return thread;
      },
    });
    onTestFinished(() => pool.close());
    return { pool, threads, updates, forgotten };
  };
}
