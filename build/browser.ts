import { bundle } from './bundle.js';
import { entries } from './entries.js';

/** Entries that import no package. The rest would take the tarball past 3 MB. */
const MODULES = ['index', 'compat', 'hex', 'world', 'graph', 'states', 'goap'];

/** Each file for a plain `<script>` tag, the global that it defines, and its module. */
const SCRIPTS = [
  ['pathwright.js', 'Pathwright', 'dist/index.js'],
  ['pathfinding.js', 'PF', 'dist/compat/index.js'],
];

/** For pages with no bundler: two scripts, and the light entries as modules that import only each other. */
export async function buildForBrowsers(): Promise<void> {
  for (const [file, name, entry] of SCRIPTS) {
    await bundle('dist/browser', {
      build: {
        lib: { entry, name, formats: ['iife'], fileName: () => file },
        rolldownOptions: { output: { exports: 'named', strict: true } },
      },
    });
  }
  const modules = entries.filter(({ name }) => MODULES.includes(name));
  await bundle('dist/browser/modules', {
    build: {
      lib: {
        entry: Object.fromEntries(modules.map(({ name, path }) => [name, `dist/${path}.js`])),
        formats: ['es'],
      },
      rolldownOptions: { output: { minify: true, comments: false, chunkFileNames: 'shared/[name].js' } },
    },
  });
}
