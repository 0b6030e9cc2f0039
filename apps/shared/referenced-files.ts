import { bytesOf, isImage, isLoose, pathOf } from './chosen-files.js';

/** Gives undefined if the user gives up. `problem` says what was wrong with their last choice. */
export type AskForFile = (path: string, problem?: string) => Promise<readonly File[] | undefined>;

function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** The parts of a path from its end, as a file system that ignores letter case compares them. */
function partsOf(path: string): string[] {
  return path.normalize().toLowerCase().split('/').reverse();
}

/** How many parts two paths have in common at their ends. */
function likeness(a: string, b: string): number {
  const [first, second] = [partsOf(a), partsOf(b)];
  const differing = first.findIndex((part, index) => part !== second[index]);
  return differing < 0 ? first.length : differing;
}

function isSameName(a: string, b: string): boolean {
  return likeness(a, b) > 0;
}

/** The image of that name whose folders fit best. Maps often name images by paths that only their maker has. */
export function nearestImage(path: string, files: readonly File[]): File | undefined {
  const named = files.filter((file) => isImage(file) && isSameName(file.name, path));
  return named.sort((a, b) => likeness(pathOf(b), path) - likeness(pathOf(a), path)).at(0);
}

/**
 * Matches the paths that a map refers to with the user's files. A file that came in a folder has a path. Of any
 * other a browser tells only the name, which settles it only while one path and one file have that name. Otherwise
 * the user must say.
 */
export class ReferencedFiles {
  private readonly paths = new Set<string>();
  /** The files that the user gave when asked for a path. */
  private readonly assigned = new Map<string, File>();
  private readonly unassigned: File[];

  /** Every file that has been given so far. */
  readonly all: File[];
  /** The outermost folder that the map came in; else empty. */
  private readonly root: string;

  constructor(map: File, chosen: readonly File[]) {
    this.all = chosen.filter((file) => file !== map);
    this.root = pathOf(map).slice(0, pathOf(map).indexOf('/') + 1);
    this.unassigned = this.all.filter((file) => !this.isWithMap(file));
  }

  /** A later path may put an earlier match in doubt, so a map is read afresh after each `ask`. */
  find(path: string): File | undefined {
    const placed = this.all.filter((file) => {
      const known = this.isWithMap(file) ? path : path.replace(/^(\.\.\/)+/, '');
      return !isLoose(file) && likeness(pathOf(file), known) === partsOf(known).length;
    });
    if (placed.length === 1 && !this.assigned.has(path)) return placed[0];
    this.paths.add(path);
    const files = this.unassigned.filter(({ name }) => isSameName(name, path));
    const isClear = files.length === 1 && this.namesakes(path).length === 1;
    return this.assigned.get(path) ?? (isClear ? files[0] : undefined);
  }

  /** Asks until it has a file for `missing`, or for an earlier path of that name. False if the user gives up. */
  async ask(missing: string, askForFile: AskForFile): Promise<boolean> {
    const path = this.namesakes(missing).find((each) => !this.assigned.has(each)) ?? missing;
    const name = baseName(path);
    let problem =
      this.namesakes(path).length > 1 || this.unassigned.some((file) => isSameName(file.name, path))
        ? `More than one file is named ${name}, so mind the folder.`
        : undefined;
    for (let isWarned = false; ;) {
      const files = await askForFile(path, problem);
      if (files === undefined) return false;
      this.all.push(...files);
      const named = files.filter((file) => isSameName(file.name, path));
      this.unassigned.push(...files.filter((file) => !named.includes(file) && !this.isWaiting(file)));
      const twin = named.length === 1 && !isWarned ? await this.pathHolding(named[0]) : undefined;
      if (named.length === 0)
        problem = `You chose ${files.map((file) => file.name).join(', ')}, not ${name}.`;
      else if (named.length > 1) problem = `Several of those are named ${name}. Choose this one alone.`;
      else if (twin !== undefined) {
        problem = `That is what you chose for ${twin}. If the two are alike, choose it again.`;
        isWarned = true;
      } else {
        this.assigned.set(path, named[0]);
        return true;
      }
    }
  }

  /** Such a file is known to lie where it does, so a path that leads elsewhere is not its. */
  private isWithMap(file: File): boolean {
    return this.root !== '' && pathOf(file).startsWith(this.root);
  }

  private namesakes(path: string): string[] {
    return [...this.paths].filter((other) => isSameName(other, path));
  }

  /** Whether this very file has been chosen before. */
  private isWaiting({ name, size, lastModified }: File): boolean {
    return this.unassigned.some(
      (old) => old.name === name && old.size === size && old.lastModified === lastModified,
    );
  }

  /** The path, if any, that was given a file with the same name and content. */
  private async pathHolding(file: File): Promise<string | undefined> {
    const textOf = async (each: File): Promise<string> => new TextDecoder().decode(await bytesOf(each));
    for (const [path, other] of this.assigned) {
      if (isSameName(other.name, file.name) && (await textOf(other)) === (await textOf(file))) return path;
    }
    return undefined;
  }
}
