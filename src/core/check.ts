/** Checks on what callers pass in. Each error names the place, the value and what was expected. */

/** A value as an error message shows it: strings quoted, long things cut short. */
export function show(value: unknown): string {
  if (typeof value === 'function') return 'a function';
  if (Array.isArray(value)) return `an array of ${value.length}`;
  if (value instanceof Promise) return 'a promise';
  if (typeof value === 'object' && value !== null) return 'an object';
  if (typeof value !== 'string') return String(value);
  return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value);
}

/** The error for a bad value: a `RangeError` for a number, else a `TypeError`. */
export function unexpected(name: string, value: unknown, expected: string): Error {
  const Kind = typeof value === 'number' ? RangeError : TypeError;
  return new Kind(`${name} is ${show(value)}, but expected ${expected}`);
}

export function checkInteger(name: string, value: unknown, least = -Infinity, most = Infinity): number {
  if (typeof value === 'number' && Number.isInteger(value) && value >= least && value <= most) return value;
  const range = most < Infinity ? ` from ${least} to ${most}` : least > -Infinity ? `, ${least} or more` : '';
  throw unexpected(name, value, `a whole number${range}`);
}

/** A finite number, `least` or more. */
export function checkNumber(name: string, value: unknown, least = -Infinity): number {
  if (typeof value === 'number' && Number.isFinite(value) && value >= least) return value;
  throw unexpected(name, value, `a finite number${least > -Infinity ? `, ${least} or more` : ''}`);
}

/** A finite number above 0. */
export function checkPositive(name: string, value: unknown): number {
  if (typeof value === 'number' && value > 0 && value < Infinity) return value;
  throw unexpected(name, value, 'a finite number above 0');
}

/**
 * A number, 0 or more, which may be Infinity.
 * @param name In a loop, a function spares wording it for each good value.
 */
export function checkNotNegative(name: string | (() => string), value: unknown, note = ''): number {
  if (typeof value === 'number' && value >= 0) return value;
  throw unexpected(typeof name === 'string' ? name : name(), value, `a number, 0 or more${note}`);
}

/** Gives a copy of a point whose coordinates pass a check. */
export function checkPoint(
  name: string,
  point: { readonly x: unknown; readonly y: unknown },
  check: (name: string, value: unknown) => number = checkNumber,
): { x: number; y: number } {
  checkObject(name, point, 'a point { x, y }');
  return { x: check(`${name}.x`, point.x), y: check(`${name}.y`, point.y) };
}

/** Gives a copy of a list of at least so many points. */
export function checkPoints(name: string, points: unknown, least: number): { x: number; y: number }[] {
  if (Array.isArray(points) && points.length >= least) {
    return Array.from(points, (point, i) => checkPoint(`${name}[${i}]`, point));
  }
  throw unexpected(name, points, `an array of ${least} or more points`);
}

/** A count of expansions: a whole number, or Infinity (also when left out) for no limit. */
export function checkBudget(name: string, value: unknown = Infinity): number {
  return value === Infinity ? value : checkInteger(name, value, 0);
}

/** The expansions of one slice, which may not be left out. */
export function checkSlice(value: unknown): number {
  return value === Infinity ? value : checkInteger('expansions', value, 0);
}

export function checkChoice<Choice>(name: string, value: unknown, choices: readonly Choice[]): Choice {
  if (choices.includes(value as Choice)) return value as Choice;
  throw unexpected(name, value, `one of ${choices.map(show).join(', ')}`);
}

/** A boolean that may be left out, and is then false. */
export function checkFlag(name: string, value: unknown = false): boolean {
  return checkChoice(name, value, [true, false]);
}

/** A function that may be left out. */
export function checkFunction<Value>(name: string, value: Value): Value {
  if (value === undefined || typeof value === 'function') return value;
  throw unexpected(name, value, 'a function');
}

/** An object that is not an array. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function checkObject(name: string, value: unknown, expected = 'an object'): void {
  if (!isRecord(value)) throw unexpected(name, value, expected);
}

/** An array, a set, a generator or the like. A string is iterable too, but it is one thing in place of a list. */
export function checkIterable<Item>(name: string, value: Iterable<Item>, expected: string): Iterable<Item> {
  if (typeof value === 'object' && Symbol.iterator in Object(value)) return value;
  throw unexpected(name, value, expected);
}

/** Refuses keys outside `known`, so that a misspelt option cannot be ignored in silence. */
export function checkOptions(name: string, options: object, known: readonly string[]): void {
  checkObject(name, options);
  for (const key in options) {
    if (!known.includes(key)) {
      throw new TypeError(`${name} has an unknown option ${show(key)}; expected ${known.join(', ')}`);
    }
  }
}

/**
 * Refuses arguments past the last, which a function collects with `...extra: []`. What `map` and `forEach` add to a
 * callback's arguments is let through, and so is the lone index of `Array.from` if there is no advice.
 * @param advice Where the setting that the caller most likely meant goes.
 */
export function checkNoOptions(name: string, extra: readonly unknown[], advice?: string): void {
  if (extra[0] === undefined) return;
  const isFromCollection = typeof extra[1] === 'object' && Symbol.iterator in Object(extra[1]);
  // Where there is advice, a lone number is more likely the setting than an index.
  if (isFromCollection || (Number.isInteger(extra[0]) && advice === undefined)) return;
  throw new TypeError(`${name} takes no options, but got ${show(extra[0])}${advice ? `; ${advice}` : ''}`);
}
