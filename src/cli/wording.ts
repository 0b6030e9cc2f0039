/** Puts numbers, places and the library's messages into the command's own terms. */
import { LevelError } from '../formats/error.js';
import { fullName } from '../formats/markers.js';
import { rulesIn, type Walls, type WallSelection } from '../formats/options.js';
import type { Point } from '../geometry/point.js';

const MOST_CHOICES = 24;

/** To three decimals, or three digits for a small number, without trailing zeros. */
export function rounded(value: number): string {
  return String(Number(Math.abs(value) < 1 ? value.toPrecision(3) : value.toFixed(3)));
}

/** A point as a flag takes it, with its floor if it has one. */
export function pointText({ x, y, z }: Point & { readonly z?: number }): string {
  return [x, y, z ?? []].flat().map(rounded).join();
}

/** A point, with its name if it is a marker. */
export function placeText(place: Point & { readonly name?: string }): string {
  const { name } = place;
  return name ? `${fullName({ ...place, name })} (${pointText(place)})` : pointText(place);
}

/** The flag that Commander keeps under this key. */
export function flagName(key: string): string {
  return `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

/** A name from a file as one word of a shell, so that a suggested flag is safe to paste. */
function shellWord(value: string | number): string {
  const text = String(value);
  return /^[\w./-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

function selectionFlags(walls: WallSelection, wall: '--wall' | '--add-wall'): string[] {
  const each = (name: string, items: readonly (string | number)[] = []): string[] =>
    items.map((item) => `${name} ${shellWord(item)}`);
  return [
    ...each(`${wall}-layer`, walls.layers),
    ...each(`${wall}-property`, walls.property === undefined ? [] : [walls.property]),
    ...each(wall, walls.values),
    ...each('--floor', walls.floor),
    ...each(`${wall}-object`, walls.objects),
    ...(walls.empty ? [`${wall}-empty`] : []),
    ...each('--harmless', walls.harmless),
  ];
}

function wallFlags(walls: Walls): string {
  if (walls === 'none') return '--no-walls';
  return rulesIn(walls)
    .flatMap((rule, index) =>
      typeof rule === 'object' ? selectionFlags(rule, index === 0 ? '--wall' : '--add-wall') : [],
    )
    .join(' ');
}

/** A message or a note of a reader, with flags in place of the options that it names. */
export function inFlags(message: string, walls?: Walls): string {
  const flagsOf = (json: string): string => {
    const index = rulesIn(walls).findIndex((rule) => JSON.stringify(rule) === json);
    return wallFlags(
      index > 0 ? ['usual', rulesIn(walls)[index]] : index === 0 ? rulesIn(walls)[0] : (walls ?? 'none'),
    );
  };
  return message
    .replace(/the walls option: ("none"|\{.*\}|\[.*\])/, (_, json: string) => flagsOf(json))
    .replace(/^walls: (.*)(?= matches nothing)/, (_, json: string) => flagsOf(json))
    .replace(
      '; the movement option can give it a cost or closed sides',
      '; --cost can price its tiles, by class or id',
    )
    .replace('read it with loadWorld or readWorld, or', 'give it to find or info, or')
    .replace('give walls, or both a cost in costs', 'give --wall, or both a cost with --cost')
    .replace(/\b(in|to) (the costs option|costs)\b/g, 'with --cost')
    .replace(/\bthe costs option\b|^costs(?=[:[ ])/g, '--cost')
    .replace(/\bthe (level|format|project) option\b/g, '--$1');
}

/** The lines that tell a person what went wrong. */
export function errorLines(error: unknown): string[] {
  if (!(error instanceof Error)) return [`error: ${String(error)}`];
  if (!(error instanceof LevelError)) return [`error: ${error.message}`];
  const { file, place, problem, code, choices } = error;
  const head = `error: ${place === undefined ? file : `${file}, ${place}`}: ${problem}`;
  if (code === 'unknown-level') return [`${head} (--level)`];
  if (choices.length === 0) return [head];
  const shown =
    choices.length > MOST_CHOICES ? [...choices.slice(0, MOST_CHOICES - 1), ...choices.slice(-1)] : choices;
  const width = Math.max(...shown.map(({ walls }) => wallFlags(walls).length));
  const lines = shown.map(({ label, walls }) => `  ${wallFlags(walls).padEnd(width)}  ${label}`);
  if (shown.length < choices.length) lines.splice(-1, 0, `  (${choices.length - shown.length} more)`);
  return [head, 'These flags would choose the walls:', ...lines];
}
