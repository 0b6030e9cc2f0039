import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const source = fileURLToPath(new URL('./src', import.meta.url));

/** Suites that need more than a clone: public data, a package registry, a browser. */
const separate = ['conformance', 'package', 'browser'];

export default defineConfig({
  resolve: {
    alias: [
      { find: /^pathwright$/, replacement: `${source}/index.ts` },
      { find: /^pathwright\/(\w+)$/, replacement: `${source}/$1/index.ts` },
    ],
  },
  test: {
    testTimeout: 300_000,
    hookTimeout: 600_000,
    // It names a source map that it does not ship, which Vite reports if it is the one to load it.
    server: { deps: { external: ['check2d'] } },
    projects: [
      {
        extends: true,
        test: {
          name: 'unit',
          include: ['test/**/*.test.ts'],
          exclude: separate.map((name) => `test/${name}/**`),
        },
      },
      ...separate.map((name) => ({
        extends: true as const,
        test: {
          name,
          include: [`test/${name}/**/*.test.ts`],
          globalSetup: name === 'package' ? 'test/package/setup.ts' : [],
        },
      })),
    ],
  },
});
