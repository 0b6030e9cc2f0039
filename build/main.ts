/** Makes the package's other forms from the ES modules that `tsc` has put in `dist`. */
import { buildForBrowsers } from './browser.js';
import { stripComments } from './comments.js';
import { buildCommonJs } from './commonjs.js';
import { writeRequired } from './required.js';
import { shareTypes, trimTypes } from './types.js';

stripComments();
writeRequired();
await buildCommonJs();
await buildForBrowsers();
trimTypes();
shareTypes();
