import { parseXml, XmlError, type XmlElement } from '@rgrove/parse-xml';
import * as v from 'valibot';
import { show } from '../core/check.js';
import type { FilePlace } from './error.js';
import { checkNesting } from './limits.js';
import { placeAt, type Source } from './source.js';

export type JsonObject = Record<string, unknown>;

export function isXml({ text }: Source): boolean {
  // A text map may begin with an arrow, as in `<S.G`.
  return /^\s*<([?!]|[a-z]{3,}[\s>:])/i.test(text) && !/^[\s.#<>^vSG\d]+$/.test(text);
}

/** JSON, XML and YAML hold names, which must not be mangled in silence. */
export function checkDecoded(source: Source): void {
  const offset = source.text.indexOf('\uFFFD');
  if (offset >= 0) throw placeAt(source, offset).error('this character is not UTF-8; save the file as UTF-8');
}

/** Only a long file can nest deeply enough to keep the parser for seconds, so only that is scanned first. */
function checkJsonDepth({ text, place }: Source): void {
  if (text.length < 2 ** 23) return;
  let depth = 0;
  let isInString = false;
  for (const [token] of text.matchAll(/\\.|["[\]{}]/g)) {
    if (token === '"') isInString = !isInString;
    else if (isInString) continue;
    // A group of layers takes an object and an array, and the objects in it a few more.
    else if (token === '[' || token === '{') checkNesting(++depth / 3, place);
    else depth--;
  }
}

/** V8 gives either a position, or a quotation that starts ten characters before the fault. NaN for neither. */
function offsetIn(message: string, text: string): number {
  const quotation = /, \.\.\."([^]+)"(\.\.\.)? is not valid JSON$/.exec(message)?.[1];
  return quotation ? text.indexOf(quotation) + 10 : Number(/at position (\d+)/.exec(message)?.[1]);
}

export function jsonOf(source: Source): unknown {
  checkDecoded(source);
  checkJsonDepth(source);
  try {
    return JSON.parse(source.text);
  } catch (cause) {
    const { message } = cause as SyntaxError;
    const end = source.text.trimEnd().length;
    const offset = /end of (JSON|data)/.test(message) ? end : offsetIn(message, source.text);
    const place = Number.isNaN(offset) ? source.place : placeAt(source, offset);
    const problem =
      offset >= end
        ? 'it ends too soon (is the file cut short?)'
        : message.replace(/ (in JSON )?at position.*/, '');
    throw place.error(`not valid JSON: ${problem}`, { cause });
  }
}

export function xmlOf(source: Source): XmlElement {
  checkDecoded(source);
  const text = source.text.trimStart();
  try {
    return parseXml(text).root as XmlElement;
  } catch (cause) {
    // The parser recurses, so anything but its own error is the stack running out.
    if (!(cause instanceof XmlError)) checkNesting(Infinity, source.place);
    const { message, pos } = cause as XmlError;
    const problem = message.replace(/ \(line \d+, column \d+\)[^]*/, '').slice(0, 200);
    throw placeAt(source, source.text.length - text.length + pos).error(`not valid XML: ${problem}`, {
      cause,
    });
  }
}

/** The keys and indices that lead from the top of a file to a value. */
export type Path = readonly (string | number)[];

/** A path as it would be written in code. */
export function pathText(path: Path): string {
  return path.map((key, i) => (typeof key === 'number' ? `[${key}]` : i === 0 ? key : `.${key}`)).join('');
}

/** Checks a value against a schema. The error names the first field at fault. */
export function shaped<Schema extends v.GenericSchema>(
  schema: Schema,
  value: unknown,
  place: FilePlace,
): v.InferOutput<Schema> {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const field = pathText((issue.path ?? []).map(({ key }) => key) as Path) || 'the content';
  if (issue.expected === 'never') throw place.error(`${field} is not a field of this format`);
  if (issue.input === undefined) throw place.error(`${field} is missing`);
  const expected = issue.message.startsWith('Invalid') ? issue.expected : issue.message;
  throw place.error(`${field} is ${show(issue.input)}, but expected ${expected}`);
}

export const finite = v.pipe(v.number('a number'), v.finite('a finite number'));
export const positive = v.pipe(finite, v.gtValue(0, 'a number above 0'));
export const whole = v.pipe(v.number('a whole number'), v.safeInteger('a whole number'));
export const count = v.pipe(whole, v.minValue(0, 'a whole number, 0 or more'));
export const point = v.object({ x: finite, y: finite });
/** An array whose items are checked later: one by one to name them, or in a tight loop for speed. */
export const unchecked = v.custom<unknown[]>(Array.isArray, 'an array');

/** A field that only says how something looks. If it is wrong it takes its default, so that it stops no level. */
export function cosmetic<Value>(
  schema: v.GenericSchema<unknown, Value>,
  usual: Value,
): v.GenericSchema<unknown, Value> {
  return v.optional(v.fallback(schema, usual), () => usual) as v.GenericSchema<unknown, Value>;
}

/** An array that is empty if it is left out. */
export function listOf<Item extends v.GenericSchema>(
  item: Item,
): v.OptionalSchema<v.ArraySchema<Item, undefined>, readonly []> {
  return v.optional(v.array(item), [] as const);
}
