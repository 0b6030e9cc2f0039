/** The script that a pool's workers run. `startWorker` says why it lies in a folder with the package's name. */
import { serve } from '../serve.js';

serve();
