/** `npm run bench:page` writes the performance page from the recorded figures, and measures nothing. */
import { writePage } from './page.js';

await writePage();
