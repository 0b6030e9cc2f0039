/** Holds the built library, bundled with its dependencies, to the `browserslist` of package.json. */
import { createRequire } from 'node:module';
import type { BrowserName, CompatData, Identifier } from '@mdn/browser-compat-data';
import { ESLint, type Linter } from 'eslint';
import { bundle } from './bundle.js';
import { entries, manifest, root } from './entries.js';

type Plugin = { configs: Record<string, Required<Linter.Config>> };

const require = createRequire(import.meta.url);
const { api } = require('@mdn/browser-compat-data') as CompatData;
const webApis = (require('eslint-plugin-compat') as Plugin).configs['flat/recommended'];
/** The newest edition of JavaScript that all those browsers have. */
const edition = (require('eslint-plugin-es-x') as Plugin).configs['flat/restrict-to-es2023'];

/** Arrays and our own classes have methods with the names that these rules look for, such as `map` and `resize`. */
const AMBIGUOUS = /no-iterator-prototype-|no-resizable-and-growable-arraybuffers/;

function isTooNew({ __compat }: Identifier): boolean {
  return manifest.browserslist.some((query) => {
    const [browser, oldest] = query.replace('ios_saf', 'safari_ios').split(' >= ');
    const since = [__compat?.support[browser as BrowserName]].flat()[0]?.version_added;
    return !since || parseFloat(String(since)) > parseFloat(oldest);
  });
}

/** Such as `AbortSignal.any`, which the plugin for web APIs passes over. */
const newStatics = Object.entries(api).flatMap(([object, members]) =>
  Object.entries(members as Record<string, Identifier>)
    .filter(([name, member]) => name.endsWith('_static') && isTooNew(member))
    .map(([name]) => ({ object, property: name.replace('_static', '') })),
);

const inBrowsers = entries.filter(({ name }) => name !== 'node');
await bundle('.scratch/browsers', {
  build: {
    emptyOutDir: true,
    minify: false,
    lib: { entry: inBrowsers.map(({ path }) => `dist/${path}.js`), formats: ['es'] },
    rolldownOptions: { external: Object.keys(manifest.peerDependencies) },
  },
});

const ambiguous = Object.keys(edition.rules).filter((rule) => AMBIGUOUS.test(rule));
const eslint = new ESLint({
  cwd: root,
  allowInlineConfig: false,
  overrideConfigFile: true,
  overrideConfig: [
    webApis,
    edition,
    {
      // A method counts by its name alone, but an ambiguous one only where the kind of its object is plain to see.
      settings: { ignoreConditionalChecks: true, 'es-x': { aggressive: true } },
      rules: {
        ...Object.fromEntries(ambiguous.map((rule) => [rule, ['error', { aggressive: false }]])),
        'no-restricted-properties': ['error', ...newStatics],
      },
    },
  ],
});
const results = await eslint.lintFiles('.scratch/browsers');
console.log(await (await eslint.loadFormatter()).format(results));
process.exitCode = Number(results.some(({ messages }) => messages.length > 0));
