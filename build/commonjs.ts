import { writeFileSync } from 'node:fs';
import type { Plugin } from 'vite';
import { bundle } from './bundle.js';
import { entries, root } from './entries.js';

/** These are ES modules only. So is `yaml`, where a loader poses as a browser, as Jest does with jsdom. */
const INLINED = ['flatbush', 'rbush', 'quickselect', 'robust-predicates', 'yaml'];

/** Jest refuses a plain `import()`, and the peers are ES modules, so Node's own loader is asked for them. */
const PEERS_THROUGH_NODE: Plugin = {
  name: 'peers-through-node',
  transform: {
    filter: { id: /dist\/bake\/peers\.js$/ },
    handler: (code) => `import vm from 'node:vm';
      const importPeer = vm.runInThisContext('(name) => import(name)', {
        filename: import.meta.filename,
        importModuleDynamically: vm.constants.USE_MAIN_CONTEXT_DEFAULT_LOADER,
      });
      ${code.replaceAll('await import(', 'await importPeer(')}`,
  },
};

/**
 * For loaders that cannot `require` an ES module, such as Jest's. Node can, and never loads this build.
 */
export async function buildCommonJs(): Promise<void> {
  const paths = [...entries.map(({ path }) => path), 'workers/pathwright/worker'];
  await bundle('dist/cjs', {
    plugins: [PEERS_THROUGH_NODE],
    ssr: { noExternal: INLINED },
    build: {
      license: { fileName: 'licenses.md' },
      ssr: true,
      rolldownOptions: {
        input: Object.fromEntries(paths.map((path) => [path, `dist/${path}.js`])),
        output: {
          format: 'cjs',
          exports: 'named',
          esModule: true,
          strict: true,
          comments: false,
          // The package must stay under 3 MB. Stack traces keep their names.
          minify: { compress: { keepNames: { function: true, class: true } }, mangle: { keepNames: true } },
          entryFileNames: '[name].js',
          chunkFileNames: 'shared/[name].js',
        },
      },
    },
  });
  writeFileSync(`${root}dist/cjs/package.json`, '{ "type": "commonjs", "sideEffects": false }\n');
}
