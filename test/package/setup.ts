/** Runs once for all the package tests: packs the work tree, and installs it beside the tools that users have. */
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';
import { root } from '../../build/entries.js';
import { fixture, install, makeProject, sh } from './projects.js';

const TOOLS = [
  'jest@30',
  'typescript@5',
  'oldest-typescript@npm:typescript@5.0',
  'webpack@5',
  'webpack-cli@6',
  'vite6@npm:vite@6',
  'vite7@npm:vite@7',
  'vite8@npm:vite@8',
  'recast-navigation@0.44',
];

export interface Packed {
  /** A temporary folder, which holds all the rest. */
  readonly work: string;
  /** A repository with the files of the work tree, so that packing never touches the real one. */
  readonly clone: string;
  readonly tarball: string;
  readonly size: number;
  readonly files: readonly string[];
  /** The tarball of `dependent`, a package that uses the real PathFinding.js. */
  readonly dependent: string;
  /** A CommonJS project with the two tarballs and the tools. Each test works in a folder of its own there. */
  readonly project: string;
}

declare module 'vitest' {
  interface ProvidedContext {
    packed: Packed;
  }
}

async function cloneWorkTree(clone: string) {
  const listing = await sh(root, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
  for (const file of listing.split('\0'))
    if (file && fs.existsSync(join(root, file))) fs.cpSync(join(root, file), join(clone, file));
  await sh(clone, 'git', 'init', '--quiet');
  await sh(clone, 'git', 'add', '--all');
  const settings = ['user.name=test', 'user.email=test@example.invalid', 'commit.gpgSign=false'];
  await sh(clone, 'git', ...settings.flatMap((setting) => ['-c', setting]), 'commit', '-qm', 'Copy');
  fs.symlinkSync(join(root, 'node_modules'), join(clone, 'node_modules'), 'junction');
  fs.mkdirSync(join(clone, 'dist'));
  fs.writeFileSync(join(clone, 'dist/stale.js'), '');
}

export default async function setup({ provide }: TestProject) {
  const work = fs.mkdtempSync(join(tmpdir(), 'pathwright-package-'));
  const pack = async (folder: string) =>
    JSON.parse(
      await sh(folder, 'npm', 'pack', '--json', '--foreground-scripts=false', '--pack-destination', work),
    )[0];
  const [clone, project] = [join(work, 'clone'), makeProject(work)];
  await cloneWorkTree(clone);
  const [ours, theirs] = await Promise.all([
    pack(clone),
    pack(fixture('dependent')),
    install(project, ...TOOLS),
  ]);
  const [tarball, dependent] = [join(work, ours.filename), join(work, theirs.filename)];
  await install(project, tarball, dependent);
  const files = ours.files.map(({ path }) => path);
  provide('packed', { work, clone, tarball, size: ours.size, files, dependent, project });
  return () => fs.rmSync(work, { recursive: true });
}
