import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

setFlagsFromString('--expose-gc');
const collect = runInNewContext('gc') as () => void;

/** The bytes that what `build` returns keeps alive. */
export function bytesOf(build: () => object): number {
  const used = (): number => {
    // The second collection waits for the array buffers that the first one freed.
    collect();
    collect();
    return process.memoryUsage().heapUsed + process.memoryUsage().arrayBuffers;
  };
  const before = used();
  const kept = [build()];
  return (used() - before) * kept.length;
}
