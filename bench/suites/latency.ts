import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import type { Browser } from 'playwright-core';
import { build, type Rolldown } from 'vite';
import { launchBrowser } from '../../test/support/browser.js';
import type { Latency, Task } from '../grids/latency.js';
import { loadSpeedMap, SPEED_MAPS } from '../grids/speed-maps.js';
import { rounded, type Suite } from '../suite.js';
import { quantile } from '../timing.js';

const PROBLEMS = 300;

/** A script that defines `latency`, with the built package inside. */
async function bundle(): Promise<string> {
  const entry = fileURLToPath(new URL('../grids/latency.ts', import.meta.url));
  const [{ output }] = (await build({
    configFile: false,
    logLevel: 'warn',
    resolve: { alias: [{ find: /^pathwright(\/\w+)?$/, replacement: `${process.cwd()}/dist$1/index.js` }] },
    build: {
      write: false,
      minify: false,
      target: 'es2022',
      lib: { entry, name: 'latency', formats: ['iife'] },
    },
  })) as Rolldown.RolldownOutput[];
  return output[0].code;
}

function inNode(script: string, task: Task): Latency {
  const input = `${script};console.log(JSON.stringify(latency.measure(${JSON.stringify(task)})))`;
  return JSON.parse(execFileSync(process.execPath, ['-'], { input, encoding: 'utf8' })) as Latency;
}

async function inChromium(browser: Browser, script: string, task: Task): Promise<Latency> {
  const page = await browser.newPage();
  // An isolated page gets a finer clock. The route answers for it, so no server is needed.
  const headers = {
    'Cross-Origin-Opener-Policy': 'same-origin',
    'Cross-Origin-Embedder-Policy': 'require-corp',
  };
  await page.route('**', (route) => route.fulfill({ contentType: 'text/html', headers, body: '' }));
  await page.goto('http://localhost/');
  await page.addScriptTag({ content: script });
  const result = await page.evaluate<Latency>(`latency.measure(${JSON.stringify(task)})`);
  await page.close();
  return result;
}

function row(name: string, engine: string, { cold, times }: Latency): string[] {
  const quantiles = times.flatMap((each) => [0.5, 0.99].map((share) => 1000 * quantile(each, share)));
  return [name, engine, ...[...quantiles, cold].map(rounded)];
}

const suite: Suite = {
  title: 'Latency in Node and in Chromium',
  method: `One script runs in a fresh Node process and a fresh Chromium page for each map, with ${PROBLEMS} problems spread by
length. The cold query is the first that the engine runs, and builds the finder's tables; \`beginBuild()\` can spread that
over frames. The median and the 99th percentile are over the problems, each timed as its mean over several passes.`,
  async run() {
    const script = await bundle();
    const browser = await launchBrowser();
    const rows: string[][] = [];
    let same = 0;
    try {
      for (const name of SPEED_MAPS) {
        const { matrix, problems } = loadSpeedMap(name, PROBLEMS);
        const task = {
          text: matrix.map((cells) => cells.map((wall) => '.#'[wall]).join('')).join('\n'),
          problems,
        };
        const [node, chromium] = [inNode(script, task), await inChromium(browser, script, task)];
        rows.push(row(name, 'Node', node), row(name, 'Chromium', chromium));
        if (node.hash === chromium.hash) same++;
      }
    } finally {
      await browser.close();
    }
    const name = 'Maps on which every path is the same in both';
    return {
      figures: [
        { name, measured: String(same), target: `all ${SPEED_MAPS.length}`, met: same === SPEED_MAPS.length },
        { name: 'Version of Chromium', measured: String(parseInt(browser.version())) },
      ],
      tables: [
        {
          caption: 'Microseconds a query',
          header: ['Map', 'Engine', 'Median', '99th', 'Prepared median', 'Prepared 99th', 'Cold, ms'],
          rows,
        },
      ],
    };
  },
};

export default suite;
