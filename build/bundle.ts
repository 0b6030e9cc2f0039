import { build, mergeConfig, type InlineConfig } from 'vite';
import { root } from './entries.js';

/** A Vite build into a folder. The syntax stays as it is, so that every form runs the same code. */
export async function bundle(outDir: string, config: InlineConfig): Promise<void> {
  const shared: InlineConfig = {
    root,
    configFile: false,
    publicDir: false,
    logLevel: 'warn',
    build: {
      outDir,
      emptyOutDir: false,
      target: 'esnext',
      reportCompressedSize: false,
      // V8 folds a module's constants into hot code, but not if they become variables.
      rolldownOptions: { output: { topLevelVar: false } },
    },
  };
  await build(mergeConfig(shared, config));
}
