import { show, unexpected } from '../core/check.js';
import { LevelError, FilePlace } from './error.js';
import { checkFileSize, LIMITS } from './limits.js';
import { checkReadOptions, type FileContent, type LoadFile, type ReadOptions } from './options.js';

/** The text of a file, without a byte order mark, and whom to blame for it. */
export interface Source {
  readonly text: string;
  readonly place: FilePlace;
}

/** What errors call a file that has no name. */
export const UNNAMED = 'the input';

const FILE_NAME = /^[^\n]{1,500}\.(tm[xj]|world|ldtk|json|xml|[ct]sv|txt|map|scen|ya?ml)$/i;
const WEB_PAGE = /^\s*<(!doctype html|html[\s>])/i;

/** Checks a reader's options against those that it takes, and gives the file that it was handed. */
export function openSource(content: FileContent, options: ReadOptions, known = ['file']): Source {
  checkReadOptions(options, known);
  return sourceOf(content, options.file);
}

export function sourceOf(content: FileContent, file = UNNAMED): Source {
  const place = new FilePlace(file);
  const isText = typeof content === 'string';
  if (!isText && !ArrayBuffer.isView(content) && !(content instanceof ArrayBuffer)) {
    throw unexpected(`The content of ${file}`, content, 'its text or bytes');
  }
  checkFileSize(isText ? content.length : content.byteLength, place);
  const text = isText ? content.replace(/^\uFEFF/, '') : new TextDecoder().decode(content);
  if (!/\S/.test(text)) throw place.error('the file is empty');
  if (text.includes('\0')) throw place.error('the file is binary or UTF-16; expected UTF-8 text');
  if (FILE_NAME.test(text)) throw place.error(`${show(text)} is a file's name, but expected its content`);
  if (WEB_PAGE.test(text))
    throw place.error('the file is a web page; a dev server sends one when the path is wrong');
  return { text, place };
}

/** The place of the character at `offset`. */
export function placeAt({ text, place }: Source, offset: number): FilePlace {
  let line = 1;
  let start = 0;
  for (let end = text.indexOf('\n'); end >= 0 && end < offset; end = text.indexOf('\n', start)) {
    line++;
    start = end + 1;
  }
  return place.at(`line ${line}, column ${offset - start + 1}`);
}

/** Loads the files that one level refers to, each once. */
export class References {
  private readonly sources = new Map<string, Source>();

  constructor(private readonly load: LoadFile | undefined) {}

  /** @param kind What the file is to the one that names it, such as "tileset". */
  async open(kind: string, reference: string, from: FilePlace): Promise<Source> {
    const path = from.blame(() => joinPath(from.file, reference));
    return this.openPath(kind, path, from);
  }

  /** As `open`, for a path that the caller gave. */
  async openPath(kind: string, path: string, from: FilePlace): Promise<Source> {
    let source = this.sources.get(path);
    if (source !== undefined) return source;
    if (this.sources.size === LIMITS.files)
      throw from.tooLarge(`the level refers to over the limit of ${LIMITS.files} files`);
    const missing = (why: string, cause?: unknown): LevelError =>
      from.error(`cannot load the ${kind} ${path}: ${why}`, {
        code: 'missing-file',
        missingFile: path,
        cause,
      });
    const { load } = this;
    if (load === undefined) throw missing('pass a load function that gives it');
    let content: FileContent | undefined;
    try {
      content = await load(path);
    } catch (cause) {
      if (cause instanceof LevelError && cause.code === 'too-large') throw cause;
      throw missing(cause instanceof LevelError ? cause.problem : String(cause), cause);
    }
    if (content === undefined) throw missing('there is no such file');
    this.sources.set(path, (source = sourceOf(content, path)));
    return source;
  }
}

/** Where `reference` leads from the folder of `file`, with forward slashes and no needless dots. */
export function joinPath(file: string, reference: string): string {
  const target = reference.replaceAll('\\', '/');
  if (/^[a-z][a-z\d+.-]*:/i.test(target)) return target;
  // A reference is a file's name, in which # and % are characters like any other.
  if (/^[a-z][a-z\d+.-]+:\/\//i.test(file))
    return new URL(target.replace(/#|%(?![\da-f]{2})/gi, encodeURIComponent), file).href;
  if (target.startsWith('/')) return target;
  const path = file.replaceAll('\\', '/');
  const [root] = /^(\/\/[^/]+\/|[a-z]:\/|\/)?/i.exec(path) as RegExpExecArray;
  const folders = path.slice(root.length).split('/').slice(0, -1);
  for (const part of target.split('/')) {
    if (part === '..' && !['', '.', '..'].includes(folders.at(-1) ?? '')) folders.pop();
    else if (part !== '.' && !(part === '..' && root && folders.length === 0)) folders.push(part);
  }
  return root + folders.join('/');
}
