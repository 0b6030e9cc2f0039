import { execSync } from 'node:child_process';
import { atMost, rounded, type Suite } from '../suite.js';

export default {
  title: 'Size',
  method: `What finding a path adds to a game's bundle. size-limit bundles, minifies and gzips the imports that are listed in
\`bench/sizes.json\`. recast-navigation's WebAssembly is inside its script.`,
  run() {
    const output = execSync('npx size-limit --config bench/sizes.json --json', { encoding: 'utf8' });
    const [ours, ...peers] = JSON.parse(output) as { name: string; size: number }[];
    return {
      figures: [
        atMost(ours.name, ours.size / 1000, 28, ' kB'),
        ...peers.map(({ name, size }) => ({ name, measured: `${rounded(size / 1000)} kB` })),
      ],
    };
  },
} satisfies Suite;
