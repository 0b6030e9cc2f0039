/** Parsers for the values of flags. Commander puts the flag and the value in front of what they throw. */
import { InvalidArgumentError } from 'commander';
import type { Size } from '../cells/geometry/lattice.js';
import type { Transition } from '../formats/world/options.js';
import type { Point } from '../geometry/point.js';

const NUMBER = /^\s*[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?\s*$/i;
const BLOCKED = /^\s*(blocked|wall|inf|infinity)\s*$/i;

/** NaN unless the text is a finite decimal number. `Number` alone would take '' and '0x10'. */
export function numberIn(text: string): number {
  return NUMBER.test(text) && Number.isFinite(Number(text)) ? Number(text) : NaN;
}

/** Undefined unless the text is numbers between commas, with or without brackets. */
export function numbersIn(text: string): number[] | undefined {
  const numbers = text
    .replace(/^\s*\((.*)\)\s*$/, '$1')
    .split(',')
    .map(numberIn);
  return numbers.some(Number.isNaN) ? undefined : numbers;
}

/** Undefined unless the text is `x,y`. */
export function pointIn(text: string): Point | undefined {
  const numbers = numbersIn(text);
  return numbers?.length === 2 ? { x: numbers[0], y: numbers[1] } : undefined;
}

function expected(what: string): Error {
  return new InvalidArgumentError(`Expected ${what}.`);
}

export function amount(text: string): number {
  if (numberIn(text) >= 0) return numberIn(text);
  throw expected('a number, 0 or more');
}

export function diagonalCost(text: string): number | 'alternating' {
  if (text === 'alternating') return text;
  if (numberIn(text) >= 1) return numberIn(text);
  throw expected('a number, 1 or more, or alternating');
}

export function count(text: string): number {
  if (Number.isSafeInteger(numberIn(text)) && numberIn(text) >= 0) return numberIn(text);
  throw expected('a whole number, 0 or more');
}

export function port(text: string): number {
  if (/^\d+$/.test(text) && Number(text) < 2 ** 16) return Number(text);
  throw expected('a port from 0 to 65535');
}

export function size(text: string): Size {
  const [, width, height = width] = /^([1-9]\d{0,7})(?:[x×,]([1-9]\d{0,7}))?$/i.exec(text) ?? [];
  if (width) return { width: Number(width), height: Number(height) };
  throw expected('a width and height in cells, such as 2x3, or 2 for 2x2');
}

/** For a flag that may be repeated. */
export function several(text: string, earlier: readonly string[] = []): string[] {
  return [...earlier, text];
}

/** For a flag whose second use would otherwise replace the first in silence. */
export function single(text: string, earlier: string | undefined): string {
  if (earlier === undefined) return text;
  throw expected('this flag only once');
}

/** Names may hold commas, so only numbers and single characters can be given as a list. */
export function cellValues(text: string, earlier: readonly string[] = []): string[] {
  const parts = text.split(',');
  const isList = parts.every((part) => /^(-?\d+|.)$/u.test(part));
  return [...earlier, ...(isList ? parts : [text])];
}

/** `TERRAIN=COST`, or several with commas. A terrain may itself be `=` or `,`. */
export function costs(text: string, earlier: Readonly<Record<string, number>> = {}): Record<string, number> {
  const pairs = [...text.matchAll(/(.+?)=([^=,]+)(?:,|$)/gy)];
  if (pairs.length === 0 || pairs.map(([pair]) => pair).join('') !== text)
    throw expected("TERRAIN=COST, such as '~=5' or water=blocked");
  const given = pairs.map(([, terrain, word]) => {
    const cost = BLOCKED.test(word) ? Infinity : numberIn(word);
    if (cost > 0) return [terrain, cost];
    throw expected(`the cost of "${terrain}" to be a number above 0, or "blocked"`);
  });
  return { ...earlier, ...Object.fromEntries(given) };
}

/** A link as `--link` gives it. Its ends are places. */
export interface LinkFlag {
  readonly from: string;
  readonly to: string;
  readonly cost: number;
}

export function links(text: string, earlier: readonly LinkFlag[] = []): LinkFlag[] {
  const [, from, to, cost = '1'] = /^([^:]+):([^:=]+)(?:=(.+))?$/.exec(text) ?? [];
  if (from && numberIn(cost) >= 0) return [...earlier, { from, to, cost: numberIn(cost) }];
  throw expected('PLACE:PLACE or PLACE:PLACE=COST, such as 2,0:6,0=3, with a cost of 0 or more');
}

export function transitions(text: string, earlier: readonly Transition[] = []): Transition[] {
  const [cell, fromLayer, toLayer, ...others] = text.split(':');
  const position = pointIn(cell);
  if (position && fromLayer && toLayer && others.length === 0)
    return [...earlier, { position, fromLayer, toLayer }];
  throw expected('X,Y:FLOOR:FLOOR, such as 5,9:ground:bridge');
}
