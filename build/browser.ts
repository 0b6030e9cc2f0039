import { writeFileSync } from 'node:fs';
import { bundle } from './bundle.js';
import { root } from './entries.js';

/** Each script's name, the global that it defines, and its entry. */
const SCRIPTS = [
  ['pathwright', 'Pathwright', 'build/script.js'],
  ['pathfinding', 'PF', 'dist/compat/index.js'],
];

/** For pages with no bundler. Each script has a module that passes on its exports, so that its code ships once. */
export async function buildForBrowsers(): Promise<void> {
  for (const [file, name, entry] of SCRIPTS) {
    await bundle('dist/browser', {
      build: {
        lib: { entry, name, formats: ['iife'], fileName: () => `${file}.js` },
        license: { fileName: `${file}.licenses.md` },
        // Where the module imports it, the script's variable is not a global.
        rolldownOptions: {
          output: { exports: 'named', strict: true, postFooter: `globalThis.${name}=${name};` },
        },
      },
    });
    const names = Object.keys((await import(`../${entry}`)) as object).filter((key) => key !== 'default');
    const lines = [
      `import './${file}.js';`,
      `export default ${name};`,
      `export const { ${names.join(', ')} } = ${name};`,
    ];
    writeFileSync(`${root}dist/browser/${file}.module.js`, `${lines.join('\n')}\n`);
  }
}
