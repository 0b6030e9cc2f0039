import { execFile } from 'node:child_process';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { root } from '../../build/entries.js';

/** Vitest sets NODE_ENV, which would make the editor a development build. */
const env = { ...process.env, NODE_ENV: undefined };

/** Runs a program, and gives its output. If it fails, the error has all that it printed. */
export async function sh(cwd: string, program: string, ...args: string[]): Promise<string> {
  try {
    return (await promisify(execFile)(program, args, { cwd, env, maxBuffer: 1e8 })).stdout;
  } catch (cause) {
    throw new Error(`${cause.message}${cause.stdout}`, { cause });
  }
}

/** The output of an ES module, run in a folder. */
export function evaluate(cwd: string, script: string): Promise<string> {
  return sh(cwd, 'node', '--input-type=module', '--eval', script);
}

export function fixture(name: string): string {
  return join(root, 'test/package/fixtures', name);
}

export function write(folder: string, files: Record<string, string>): void {
  for (const [name, text] of Object.entries(files)) fs.writeFileSync(join(folder, name), text);
}

/** A new folder in `parent`, with these files. */
export function makeFolder(parent: string, files: Record<string, string> = {}): string {
  const folder = fs.mkdtempSync(join(parent, 'case-'));
  write(folder, files);
  return folder;
}

export function makeProject(parent: string, manifest = {}): string {
  return makeFolder(parent, { 'package.json': JSON.stringify({ private: true, ...manifest }) });
}

export function install(project: string, ...packages: string[]): Promise<string> {
  return sh(project, 'npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', ...packages);
}
