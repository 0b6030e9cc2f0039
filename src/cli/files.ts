/** Where a subcommand's input comes from and its output goes. */
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { FilePlace } from '../formats/error.js';
import { checkFileSize } from '../formats/limits.js';
import { readLocalFile } from '../node/load.js';
import { writeAtomically } from '../node/save.js';
import type { WriteFlags } from './flags.js';
import type { Terminal } from './terminal.js';

export interface Input {
  readonly content: Uint8Array;
  /** What errors call it. */
  readonly file: string;
}

/** A file, a pipe such as the shell's `<(...)`, or standard input for `-` or no name. */
export async function readInput(terminal: Terminal, file: string | undefined): Promise<Input> {
  const { stdin } = terminal.streams;
  if (file === undefined && stdin.isTTY) throw new Error('name a file, or pipe one in; --help has examples');
  if (file === undefined || file === '-' || file === '/dev/stdin') return drain(stdin, 'standard input');
  const entry = await stat(file).catch(() => undefined);
  return entry?.isFIFO() ? drain(createReadStream(file), file) : { content: await readLocalFile(file), file };
}

export async function drain(stream: AsyncIterable<Uint8Array>, file: string): Promise<Input> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of stream) {
    checkFileSize((bytes += chunk.length), new FilePlace(file));
    chunks.push(chunk);
  }
  return { content: Buffer.concat(chunks), file };
}

/** Whether it is what `bake`, or a mesh's `toJSON`, wrote. */
export function isSavedMesh({ content }: Input): boolean {
  const bytes = Buffer.from(content.buffer, content.byteOffset, content.length);
  const at = bytes.indexOf('"pathwright-navmesh');
  return at >= 0 && /"format"\s*:\s*$/.test(bytes.toString('latin1', Math.max(0, at - 32), at));
}

/** The file to write, from the argument or the flag; undefined for standard output. */
export function outputOf(argument: string | undefined, { output }: WriteFlags): string | undefined {
  if (argument !== undefined && output !== undefined)
    throw new Error(`the output is given twice, as ${argument} and as --output ${output}`);
  const file = argument ?? output;
  return file === '-' || file === '/dev/stdout' ? undefined : file;
}

export async function writeOutput(
  terminal: Terminal,
  file: string | undefined,
  text: string,
  { force }: WriteFlags,
): Promise<void> {
  if (file === undefined) return terminal.printFile(text);
  await writeAtomically(file, text, { overwrite: force }).catch((cause: NodeJS.ErrnoException) => {
    if (cause.code === 'EEXIST')
      throw new Error(cause.message.replace('overwrite: true', '--force'), { cause });
    const why = cause.code === 'ENOENT' ? 'its folder does not exist' : cause.message;
    throw new Error(`cannot write ${file}: ${why}`, { cause });
  });
  terminal.print(`Wrote ${file}`);
}
