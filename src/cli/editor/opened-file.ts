import { createHash } from 'node:crypto';
import { access, constants, realpath, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { readTileArt } from '../../formats/art/read.js';
import { LevelError } from '../../formats/error.js';
import { parseLevel } from '../../formats/json/parse.js';
import { stringifyLevel } from '../../formats/json/stringify.js';
import type { ImportOptions } from '../../formats/options.js';
import { readLevel } from '../../formats/read.js';
import { findTiledProject, readLocalFile } from '../../node/load.js';
import { writeAtomically } from '../../node/save.js';
import { readInput, type Input } from '../files.js';
import type { LevelFlags } from '../flags.js';
import { headline, openLevel, wallsOf } from '../level.js';
import type { Terminal } from '../terminal.js';

/** The file at one moment. */
export interface Reading {
  /** A hash of its bytes. */
  readonly version: string;
  readonly isWritable: boolean;
  /** In Pathwright's own format. Undefined if the page is to ask what the walls are. */
  readonly level?: string;
  /** For a map from another editor: what the page needs to draw it, and to read it with other walls. */
  readonly map?: {
    readonly file: string;
    readonly files: ReadonlyMap<string, Uint8Array>;
    readonly options: ImportOptions;
  };
}

/** A map can name any file as its image, but the page is given only images. */
const IMAGE = /\.(png|jpe?g|gif|webp|bmp|avif)$/i;

function hashOf(content: string | Uint8Array): string {
  return createHash('sha256').update(content).digest('hex').slice(0, 32);
}

/** The one file that the editor was started on. */
export class OpenedFile {
  readonly name: string;
  private last: Reading | undefined = undefined;
  private writing: Promise<unknown> = Promise.resolve();

  private constructor(
    private readonly terminal: Terminal,
    private flags: LevelFlags,
    private readonly input: Input,
    /** The same in every run for one level of one file. Undefined for a pipe, which can be read only once. */
    readonly id: string | undefined,
  ) {
    this.name = basename(input.file);
  }

  /** Rejects if the file is no level. */
  static async open(terminal: Terminal, flags: LevelFlags, path: string): Promise<OpenedFile> {
    const input = await readInput(terminal, path);
    const isOnDisk = input.file === path && (await stat(path)).isFile();
    const id = isOnDisk ? hashOf(`${await realpath(path)}\0${flags.level?.toLowerCase() ?? ''}`) : undefined;
    const opened = new OpenedFile(terminal, flags, input, id);
    await opened.read();
    return opened;
  }

  async read(): Promise<Reading> {
    const { file } = this.input;
    const content = this.id === undefined ? this.input.content : await readLocalFile(file);
    const version = hashOf(content);
    if (this.last?.version !== version) this.last = { version, ...(await this.convert({ file, content })) };
    return this.last;
  }

  /**
   * Replaces the file, if it is in our own format and still has that version. Gives the new version; undefined if
   * the file has changed or gone, and so was left alone.
   */
  write(text: string, version: string): Promise<string | undefined> {
    const { file } = this.input;
    const written = this.writing.then(async () => {
      parseLevel(text, { file: 'the level to save' });
      const current = await this.read().catch(() => undefined);
      if (current?.version !== version) return undefined;
      if (!current.isWritable) throw new Error('it is not in Pathwright’s own format');
      // Renaming would replace even a file that is read-only.
      await access(file, constants.W_OK);
      await writeAtomically(file, text, { overwrite: true });
      // The file now holds what the flags changed, and a second --link would add a second link.
      this.flags = {};
      this.last = { version: hashOf(text), isWritable: true, level: text };
      this.terminal.print(`Wrote ${file}`);
      return this.last.version;
    });
    this.writing = written.catch(() => undefined);
    return written;
  }

  private async convert(input: Input): Promise<Omit<Reading, 'version'>> {
    const { terminal, flags } = this;
    const isHex = flags.hex ?? flags.hexLayout;
    try {
      const level = await openLevel(terminal, flags, this.id && input.file, input);
      terminal.print([headline(level), terminal.colors.dim]);
      const { format, levels } = level.source;
      if (levels.length > 1 && flags.level === undefined)
        terminal.warn(`note: this is the first of ${levels.length} levels; choose another with --level`);
      const isOwn = format === 'pathwright';
      const map = isOwn || isHex ? undefined : await this.mapOf(input);
      return { isWritable: isOwn && this.id !== undefined, level: stringifyLevel(level), map };
    } catch (error) {
      // The page reads the map by itself, and would leave out what these flags change.
      const isPlain = !(isHex ?? flags.wrap ?? flags.link ?? flags.diagonals ?? wallsOf(flags));
      if (!(error instanceof LevelError) || error.code !== 'unknown-walls' || !isPlain) throw error;
      terminal.print([`${input.file}: the editor will ask which are the walls`, terminal.colors.dim]);
      return { isWritable: false, map: await this.mapOf(input) };
    }
  }

  /** Reads the map and its art once more, to learn which files they take. */
  private async mapOf({ file, content }: Input): Promise<Reading['map']> {
    const { format, level, cost: costs } = this.flags;
    const files = new Map([[file, content]]);
    const load = async (path: string): Promise<Uint8Array> => {
      const bytes = files.get(path) ?? (await readLocalFile(path));
      files.set(path, bytes);
      return bytes;
    };
    let { project } = this.flags;
    const findProject = async (): Promise<string | undefined> =>
      (project ??= this.id && (await findTiledProject(file)));
    const { source } = await readLevel(content, {
      file,
      format,
      level,
      load,
      walls: 'none',
      project: findProject,
    });
    const measure = async (path: string): Promise<undefined> =>
      void (IMAGE.test(path) && (await load(path).catch(() => undefined)));
    if (source?.format === 'tiled' || source?.format === 'ldtk')
      await readTileArt(content, { file, level, load, measure }).catch(() => undefined);
    return { file, files, options: { format, level, costs, project, walls: wallsOf(this.flags) } };
  }
}
