import { gzipSync, strFromU8, strToU8 } from 'fflate';
import { checkNoOptions, unexpected } from '../../core/check.js';
import { FilePlace, LevelError } from '../error.js';
import { inflate } from '../inflate.js';
import type { Level } from '../level.js';
import { LIMITS } from '../limits.js';
import { parseLevel } from './parse.js';
import { stringifyLevel } from './stringify.js';

/** A whole level as compressed text that needs no escaping in a URL, for sharing it as a link. */
export function packLevel(level: Level, ...extra: []): string {
  checkNoOptions('packLevel', extra);
  // Not zlib, whose Adler-32 cannot tell `#..#` from `.##.`.
  const packed = gzipSync(strToU8(stringifyLevel(level)), { level: 9, mtime: 0 });
  return btoa(strFromU8(packed, true)).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

/** Reads what {@link packLevel} wrote. Throws a `LevelError` if it is damaged or cut short. */
export function unpackLevel(text: string, ...extra: []): Level {
  checkNoOptions('unpackLevel', extra);
  if (typeof text !== 'string') throw unexpected('text', text, 'a string');
  const place = new FilePlace('the link');
  const tooMuch = (): Error =>
    place.tooLarge(`it inflates to over the limit of ${LIMITS.fileBytes / 2 ** 20} MiB`);
  let bytes: Uint8Array;
  try {
    const packed = strToU8(atob(text.replaceAll('-', '+').replaceAll('_', '/')), true);
    // The links of release 0.1.0 are zlib.
    bytes = inflate(packed, packed[0] === 0x1f ? 'gzip' : 'zlib', LIMITS.fileBytes, tooMuch);
  } catch (cause) {
    // What the decoders say means nothing to whoever was sent the link.
    throw cause instanceof LevelError ? cause : place.error('it is damaged or cut short', { cause });
  }
  return parseLevel(bytes, { file: place.file });
}
