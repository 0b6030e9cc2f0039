/**
 * All that differs between Web Workers and Node's worker threads, on the pool's side. Node's modules are asked
 * for at run time, so that bundlers for the browser have nothing to resolve.
 */
import type { Endpoint } from 'comlink';

/** What the pool needs of a Web Worker. */
export interface WebWorker {
  postMessage(message: unknown): void;
  addEventListener(type: string, listener: (event: object) => void): void;
  terminate(): void;
}

/** What the pool needs of a `Worker` from `node:worker_threads`. */
export interface NodeWorker {
  postMessage(message: unknown): void;
  on(event: string, listener: (value: unknown) => void): unknown;
  ref(): void;
  unref(): void;
  terminate(): Promise<unknown>;
}

/** @internal Either kind of worker. */
export interface Thread {
  readonly endpoint: Endpoint;
  /** Whether it can be ended with no event to tell of it. */
  readonly diesSilently: boolean;
  /** Only a busy thread keeps a Node process running. */
  setBusy(isBusy: boolean): void;
  terminate(): unknown;
}

/** A core is left to the main thread, and as each worker holds a copy of the map there are at most four. */
export function defaultSize(): number {
  const cores =
    globalThis.navigator?.hardwareConcurrency ??
    globalThis.process?.getBuiltinModule('node:os').availableParallelism() ??
    2;
  return Math.max(1, Math.min(4, cores - 1));
}

/**
 * The script's address is right both as a relative URL and as an export of the package. The dev servers of Vite 6
 * and 7 move this module away from the script, and then find it the second way.
 */
export function startWorker(): WebWorker | NodeWorker {
  if (typeof Worker === 'function') {
    // Bundlers find the script by just this form.
    return new Worker(new URL('pathwright/worker.js', import.meta.url), { type: 'module' });
  }
  const { Worker: NodeThread } = process.getBuiltinModule('node:worker_threads');
  // Any other form keeps bundlers from shipping it twice. Flags such as --input-type would stop it from loading.
  const base = import.meta.url;
  return new NodeThread(new URL('pathwright/worker.js', base), { execArgv: [] });
}

/** @internal */
export function threadOf(
  worker: WebWorker | NodeWorker,
  onDeath: (why: string, cause?: unknown) => void,
): Thread {
  if (!('on' in worker)) {
    worker.addEventListener('error', (event) =>
      onDeath((event as ErrorEvent).message ?? 'its script did not load'),
    );
    worker.addEventListener('messageerror', () => onDeath('its answer could not be read'));
    return {
      endpoint: worker as Worker,
      diesSilently: true,
      setBusy() {},
      terminate: () => worker.terminate(),
    };
  }
  worker.on('error', (error) => onDeath(String(error), error));
  worker.on('messageerror', (error) => onDeath(String(error), error));
  worker.on('exit', (code) => onDeath(`it exited with code ${code}`));
  return {
    endpoint: {
      postMessage: (message) => worker.postMessage(message),
      addEventListener: (type, listener) =>
        worker.on(type, (data) => (listener as (event: object) => void)({ data })),
      // Listeners last as long as the worker.
      removeEventListener() {},
    },
    diesSilently: false,
    setBusy: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
    terminate: () => worker.terminate(),
  };
}
