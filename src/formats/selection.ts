/** What the `walls` option means, for every format alike. */
import { show } from '../core/check.js';
import type { Point } from '../geometry/point.js';
import type { FilePlace, WallChoice } from './error.js';
import { flagOf, fold, propertyOf } from './names.js';
import {
  rulesIn,
  selectsAny,
  type CellContent,
  type Properties,
  type Walls,
  type WallSelection,
  type WallTest,
} from './options.js';

/** The most choices that an error holds; a file of noise could otherwise yield millions. */
const MOST_CHOICES = 512;

/** The `walls` option during one import. */
export class WallRules {
  /** Whether the conventions hold. */
  readonly usual: boolean;
  readonly selections: readonly WallSelection[];
  readonly tests: readonly WallTest[];
  /** Whether it says more than the conventions. */
  readonly choosesAny: boolean;
  private readonly properties: readonly string[];
  private readonly matched = new Set<WallSelection>();

  constructor(readonly option: Walls | undefined) {
    const rules = rulesIn(option);
    const selections = rules.filter((rule) => typeof rule === 'object');
    this.usual = rules.includes('usual');
    this.selections = selections.filter(selectsAny);
    this.tests = rules.filter((rule) => typeof rule === 'function');
    this.choosesAny = this.selections.length + this.tests.length > 0;
    this.properties = selections.flatMap(({ harmless = [], property = [] }) => harmless.concat(property));
  }

  get layers(): string[] {
    return this.selections.flatMap(({ layers = [] }) => layers);
  }

  /** Whether it consists of selections alone, so that a map without walls must be a mistake. */
  get mustMatch(): boolean {
    return !this.usual && this.tests.length === 0 && this.selections.length > 0;
  }

  /** The rule as `source.wallRule` gives it; none if the conventions say all. */
  get description(): string[] {
    if (this.usual && !this.choosesAny) return [];
    return [`the walls option: ${typeof this.option === 'function' ? 'a function' : this.text}`];
  }

  /** A note for each selection that chose nothing. It is no error, as one option may serve all of a game's levels. */
  get notes(): string[] {
    const idle = this.selections.filter((selection) => !this.matched.has(selection));
    return idle.map((selection) => `walls: ${JSON.stringify(selection)} matches nothing`);
  }

  get text(): string {
    return JSON.stringify(this.option, (_, rule: unknown) =>
      typeof rule === 'function' ? 'a function' : rule,
    );
  }

  /** Whether it says what a property means: that it blocks, or that it is harmless. */
  names(property: string): boolean {
    return shares(this.properties, [property]);
  }

  /** Whether any selection passes a test. */
  some(test: (selection: WallSelection) => boolean | undefined): boolean {
    const passed = this.selections.filter(test);
    for (const selection of passed) this.matched.add(selection);
    return passed.length > 0;
  }

  selectsCell(content: CellContent, layerNames?: string[]): boolean {
    return this.some((selection) => selectsCell(selection, content, layerNames));
  }

  passesTest(content: CellContent, cell: Point): boolean {
    return this.tests.some((test) => test(content, cell));
  }

  /** Refuses a misspelt layer, which would otherwise leave some of the walls out. It also answers `'ask'`. */
  checkLayers(names: readonly string[], place: FilePlace, choices: () => WallChoice[]): void {
    if (this.option === 'ask') throw unknownWalls(place, 'the walls are yet to be chosen', choices());
    const unknown = this.layers.find((layer) => !shares([layer], names));
    if (unknown !== undefined) throw unknownWalls(place, `there is no layer ${show(unknown)}`, choices());
  }

  /** Refuses what cannot apply to a file of bare values, such as a table. */
  checkValuesOnly(place: FilePlace, choices: () => WallChoice[]): void {
    this.checkLayers([], place, choices);
    const idle = this.selections.find(({ property, objects, empty }) => property ?? objects ?? empty);
    if (idle)
      throw unknownWalls(place, 'the file has only values: no properties, objects or empty cells', choices());
  }
}

export function unknownWalls(place: FilePlace, problem: string, choices: WallChoice[]): Error {
  const none: WallChoice = { label: 'there are no walls', walls: 'none' };
  const distinct = new Map(choices.slice(0, MOST_CHOICES).map((choice) => [choice.label, choice]));
  return place.error(problem, { code: 'unknown-walls', choices: [...distinct.values(), none] });
}

function shares(wanted: readonly (number | string)[] = [], names: readonly (number | string)[]): boolean {
  return wanted.some((one) => names.some((name) => fold(String(name)) === fold(String(one))));
}

/** `layerNames` holds every name that the layer goes by: its own, its path, and those of its groups. */
function selects(
  selection: WallSelection,
  layerNames: readonly string[],
  properties: Properties,
  isNamed: boolean,
): boolean {
  const { layers, property, values, floor } = selection;
  if (layers && !shares(layers, layerNames)) return false;
  if (layers && !property && !values && !floor) return true;
  return isNamed || (property !== undefined && flagOf(propertyOf(properties, property)) === true);
}

export function selectsCell(
  selection: WallSelection,
  content: CellContent,
  layerNames = [content.layer],
): boolean {
  const names = content.name === '' ? [content.value] : [content.value, content.name];
  const isNamed = selection.floor ? !shares(selection.floor, names) : shares(selection.values, names);
  return selects(selection, layerNames, content.properties, isNamed);
}

/** @param tileNames The id and class of the tile that the object shows, if any. */
export function selectsObject(
  selection: WallSelection,
  layerNames: readonly string[],
  names: readonly string[],
  properties: Properties,
  tileNames: readonly (number | string)[] = [],
): boolean {
  return (
    shares(selection.objects, names.filter(Boolean)) ||
    selects(selection, layerNames, properties, shares(selection.values, tileNames))
  );
}

/** How often each item occurs, the commonest first. */
export function tally<Item>(items: Iterable<Item>): [Item, number][] {
  const counts = new Map<Item, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]);
}
