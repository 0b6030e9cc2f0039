import { createHash } from 'node:crypto';
import { access, constants, realpath, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { LevelError } from '../../formats/error.js';
import { parseLevel } from '../../formats/json/parse.js';
import { stringifyLevel } from '../../formats/json/stringify.js';
import { fold } from '../../formats/names.js';
import { listLevels } from '../../formats/read.js';
import { findTiledProject, readLocalFile } from '../../node/load.js';
import { writeAtomically } from '../../node/save.js';
import { readInput, type Input } from '../files.js';
import type { LevelFlags } from '../flags.js';
import { headline, readLevelAsAsked, useLevel, wallsOf } from '../level.js';
import type { Terminal } from '../terminal.js';
import { isImage, mapOf, type ServedMap } from './served-map.js';

/** The file at one moment. It has neither `level` nor `map` if the page is to ask which level is wanted. */
export interface Reading {
  /** A hash of its bytes, and of those of the tilesets and the level's file that it refers to. */
  readonly version: string;
  readonly isWritable: boolean;
  /** The names of the file's levels or floors, if it has such. */
  readonly levels: readonly string[];
  /** Which of them was read. */
  readonly levelName?: string;
  /** In Pathwright's own format. Undefined if the page is to ask what the walls are. */
  readonly level?: string;
  readonly map?: ServedMap;
}

function hashOf(...contents: (string | Uint8Array)[]): string {
  const hash = createHash('sha256');
  for (const content of contents) hash.update(content);
  return hash.digest('hex').slice(0, 32);
}

/** The one file that the editor was started on. */
export class OpenedFile {
  readonly name: string;
  /** The lines printed so far, as the file is read afresh for every page. */
  private readonly told = new Set<string>();
  private writing: Promise<unknown> = Promise.resolve();

  private constructor(
    private readonly terminal: Terminal,
    private flags: LevelFlags,
    private readonly input: Input,
    /** The same in every run for one file. Undefined for a pipe, which can be read only once. */
    readonly id: string | undefined,
  ) {
    this.name = basename(input.file);
  }

  /** Rejects if the file is no level. */
  static async open(terminal: Terminal, flags: LevelFlags, path: string): Promise<OpenedFile> {
    const input = await readInput(terminal, path);
    const isOnDisk = input.file === path && (await stat(path)).isFile();
    const id = isOnDisk ? hashOf(await realpath(path)) : undefined;
    const opened = new OpenedFile(terminal, flags, input, id);
    await opened.read();
    return opened;
  }

  /** @param wanted Which of its levels. By default that of `--level`, or its only one. */
  async read(wanted = this.flags.level): Promise<Reading> {
    const { file } = this.input;
    const content = this.id === undefined ? this.input.content : await readLocalFile(file);
    const { format, project = this.id && findTiledProject } = this.flags;
    // Reading the level says better what is wrong with a file.
    const levels = await listLevels(content, { file, format, project, load: readLocalFile }).catch(() => []);
    if (wanted === undefined && levels.length > 1) {
      this.tell(`${file}: the editor will ask which of its ${levels.length} levels to open`);
      return { version: hashOf(content), isWritable: false, levels };
    }
    const read = await this.convert({ file, content }, { ...this.flags, level: wanted });
    // `--level` may leave out the world, and have any letter case.
    const isWanted = (name: string): boolean =>
      wanted === undefined || [name, name.replace(/.*\//, '')].map(fold).includes(fold(wanted));
    const others = [...(read.map?.files ?? [])].filter(([path]) => path !== file && !isImage(path));
    const version = hashOf(content, ...others.map(([, bytes]) => bytes));
    return { ...read, version, levels, levelName: levels.find(isWanted) };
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
      this.terminal.print(`Wrote ${file}`);
      return hashOf(text);
    });
    this.writing = written.catch(() => undefined);
    return written;
  }

  private async convert(
    input: Input,
    flags: LevelFlags,
  ): Promise<Pick<Reading, 'isWritable' | 'level' | 'map'>> {
    // Square tiles cannot be drawn on hexes, so the page gets the level alone.
    const isHex = flags.hex ?? flags.hexLayout;
    const isOnDisk = this.id !== undefined;
    try {
      const warn = (...notes: string[]): void => this.terminal.warn(...notes.filter(this.isNews));
      const level = useLevel({ warn }, flags, await readLevelAsAsked(flags, this.id && input.file, input));
      this.tell(headline(level));
      const isOwn = level.source.format === 'pathwright';
      const map = isOwn || isHex ? undefined : await mapOf(input, flags, isOnDisk);
      return { isWritable: isOwn && isOnDisk, level: stringifyLevel(level), map };
    } catch (error) {
      const mayAsk = !isHex && !wallsOf(flags);
      if (!(error instanceof LevelError) || error.code !== 'unknown-walls' || !mayAsk) throw error;
      const map = await mapOf(input, flags, isOnDisk);
      this.tell(`${input.file}: the editor will ask which are the walls`);
      return { isWritable: false, map };
    }
  }

  private readonly isNews = (line: string): boolean => this.told.size < this.told.add(line).size;

  private tell(line: string): void {
    if (this.isNews(line)) this.terminal.print([line, this.terminal.colors.dim]);
  }
}
