/** The manual's drawings are the library's own answers. To draw them again, run this file with `--update`. */
import { expect, test } from 'vitest';
import * as offGrids from './pictures/off-grids.js';
import * as onGrids from './pictures/on-grids.js';

const pictures = Object.entries({ ...onGrids, ...offGrids }).map(
  ([name, draw]) => [`${name.replace(/[A-Z]/g, '-$&').toLowerCase()}.svg`, draw] as const,
);

test.each(pictures)('docs/images/%s shows what the library gives today', async (file, draw) => {
  await expect(await draw()).toMatchFileSnapshot(`../../docs/images/${file}`);
});
