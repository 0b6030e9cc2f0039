import type { Walls } from './options.js';
import { listed, printable } from './printable.js';

/**
 * Why a level was refused.
 *
 * - `'invalid'`: the file is damaged, or is no level.
 * - `'missing-file'`: a file could not be loaded. The error has its path as `missingFile`.
 * - `'unknown-walls'`: nothing settles what is a wall, or what a property means. The error has `choices`.
 * - `'unknown-level'`: the `level` option names no level. The error has the `levels` that there are.
 * - `'is-world'`: it is a Tiled world, which `readWorld` and `loadWorld` read.
 * - `'newer-version'`: a later Pathwright saved it.
 * - `'too-large'`: it is past one of the `LIMITS`.
 */
export type LevelErrorCode =
  'invalid' | 'missing-file' | 'too-large' | 'newer-version' | 'unknown-level' | 'unknown-walls' | 'is-world';

/** Something in a file that could be its walls, or its floor. */
export interface WallChoice {
  /** Such as `layer "Rocks" (41 tiles)`. */
  readonly label: string;
  /** The `walls` option that chooses it. */
  readonly walls: Walls;
}

/** What a {@link LevelError} holds besides its file and problem. */
export interface LevelErrorDetails {
  readonly code?: LevelErrorCode;
  readonly place?: string;
  readonly missingFile?: string;
  readonly choices?: readonly WallChoice[];
  readonly levels?: readonly string[];
  readonly cause?: unknown;
}

/** A file that cannot be read as a level. The message is safe to print; the fields are for programs. */
export class LevelError extends Error {
  override readonly name = 'LevelError';
  readonly code: LevelErrorCode;
  /** The file at fault, which may be one that the level refers to. */
  readonly file: string;
  /** Where in the file, such as `line 3, column 7` or `layer "Ground"`. */
  readonly place: string | undefined;
  /** The message without the file, the place and the choices. */
  readonly problem: string;
  /** For `'missing-file'`: the path that could not be loaded. */
  readonly missingFile: string | undefined;
  /** For `'unknown-walls'`: what could be the walls. */
  readonly choices: readonly WallChoice[];
  /** For `'unknown-level'`: the names that the `level` option takes. */
  readonly levels: readonly string[];

  constructor(file: string, problem: string, details: LevelErrorDetails = {}) {
    const { place, choices = [] } = details;
    const lines = [`${place === undefined ? file : `${file}, ${place}`}: ${problem}`, ...advice(choices)];
    super(lines.map(printable).join('\n'), 'cause' in details ? { cause: details.cause } : {});
    this.code = details.code ?? 'invalid';
    this.file = file;
    this.place = place;
    this.problem = printable(problem);
    this.missingFile = details.missingFile;
    this.choices = choices;
    this.levels = details.levels ?? [];
  }
}

const MOST_CHOICES_SHOWN = 16;

function advice(choices: readonly WallChoice[]): string[] {
  if (choices.length === 0) return [];
  const lines = choices.map(({ label, walls }) => `  ${label}: walls: ${asCode(walls)}`);
  const hidden = lines.length - MOST_CHOICES_SHOWN;
  if (hidden > 1) lines.splice(MOST_CHOICES_SHOWN - 1, hidden, `  (${hidden} more)`);
  return ['Pass the option that fits:', ...lines];
}

function asCode(walls: Walls): string {
  if (typeof walls === 'string') return `"${walls}"`;
  if (typeof walls === 'function') return 'yourFunction';
  if (Array.isArray(walls)) return `[${walls.map(asCode).join(', ')}]`;
  return `{ ${Object.entries(walls)
    .map(([key, value]) => `${key}: ${JSON.stringify(value)}`)
    .join(', ')} }`;
}

/** A place in a file, for whatever may have to refuse what it finds there. */
export class FilePlace {
  constructor(
    readonly file: string,
    readonly within?: string,
  ) {}

  /** A place inside this one. */
  at(part: string): FilePlace {
    return new FilePlace(this.file, this.within === undefined ? part : `${this.within}, ${part}`);
  }

  error(problem: string, details: LevelErrorDetails = {}): LevelError {
    return new LevelError(this.file, problem, { place: this.within, ...details });
  }

  /** Runs code that checks its own arguments, and blames this place for what it throws. */
  blame<Value>(work: () => Value): Value {
    try {
      return work();
    } catch (cause) {
      if (cause instanceof LevelError || !(cause instanceof Error)) throw cause;
      throw this.error(cause.message, { cause });
    }
  }

  /** The refusal of something that is past a limit. */
  tooLarge(problem: string, details: LevelErrorDetails = {}): LevelError {
    return this.error(problem, { ...details, code: 'too-large' });
  }

  unknownLevel(name: string, levels: readonly string[]): LevelError {
    const known = listed(levels.map((level) => JSON.stringify(level)));
    const problem = `there is no level ${JSON.stringify(name)}; ${known ? `expected one of ${known}` : 'the file has no named levels'}`;
    return this.error(problem, { code: 'unknown-level', levels });
  }
}
