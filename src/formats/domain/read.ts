import { show } from '../../core/check.js';
import type { Goal } from '../../goap/agenda.js';
import type { Action, Conditions, Effects, Facts } from '../../goap/types.js';
import type { FileContent } from '../options.js';
import { openSource } from '../source.js';
import { LocatedDocument } from './document.js';
import { Mentions } from './mentions.js';
import { checkShape, type DomainFile } from './schema.js';

/** The YAML parser reads about a megabyte a second, so this is far below the limit for levels. */
const MOST_CHARACTERS = 2 ** 22;

/** A planning problem, ready for `new Planner(domain.actions).plan(domain.state, domain.goal)`. */
export interface Domain {
  readonly name: string | undefined;
  readonly state: Facts;
  readonly actions: Action[];
  /** At least one, the most important first. A file's single `goal` is here too, named "goal". */
  readonly goals: Goal[];
  /** What the first of `goals` wants. */
  readonly goal: Conditions;
}

/** Options for {@link readDomain}. */
export interface DomainOptions {
  /** The file's name, for error messages. */
  readonly file?: string;
}

/**
 * Reads actions, goals and a start state from YAML or JSON of up to 4 MiB.
 *
 * - The file, an action and a goal may each have a `name` and a `description`.
 * - A YAML anchor may be used 10,000 times. JSON may have line comments, block comments and trailing commas.
 * - Non-breaking spaces count as spaces, and a Markdown fence around the whole file is ignored.
 * - For tasks converted from PDDL, `pre` is read as `requires`, and `optimalCost` is ignored.
 *
 * Facts need no declaration, so the reader looks for typing mistakes. It refuses a fact or a string that is nearly
 * the same as another, if it is used in only one role: state, condition or effect. Words that differ in their first
 * letter or in a label, such as `key1` and `key2` or `doorA` and `doorB`, are taken as meant. To keep two similar
 * facts, give both a value under `state`.
 * @throws A `LevelError` that names the line and column, and for a misspelt word the one that was meant.
 */
export function readDomain(content: FileContent, options: DomainOptions = {}): Domain {
  const source = openSource(content, options);
  if (source.text.length > MOST_CHARACTERS)
    throw source.place.tooLarge(
      `the file is over the limit of ${MOST_CHARACTERS / 2 ** 20} MiB for a domain`,
    );
  const document = new LocatedDocument(source);
  const file = checkShape(document);
  const mentions = new Mentions(document);
  mentions.add('state', ['state'], file.state);
  const actions = readActions(file, document, mentions);
  const goals = readGoals(file, document, mentions);
  mentions.checkSpelling();
  return {
    name: file.name ?? undefined,
    state: { ...file.state } as Facts,
    actions,
    goals,
    goal: goals[0].wants,
  };
}

function readActions(file: DomainFile, document: LocatedDocument, mentions: Mentions): Action[] {
  checkNames('actions', file.actions, document);
  return file.actions.map(({ name, cost, requires, pre, effects }, index) => {
    if (requires && pre) {
      throw document.error(['actions', index, 'pre'], 'pre is another name for requires; give only one');
    }
    const conditions = requires ?? pre ?? {};
    mentions.add('condition', ['actions', index, pre ? 'pre' : 'requires'], conditions);
    mentions.add('effect', ['actions', index, 'effects'], effects);
    return { name, cost, requires: conditions as Conditions, effects: effects as Effects };
  });
}

function readGoals({ goal, goals = [] }: DomainFile, document: LocatedDocument, mentions: Mentions): Goal[] {
  if ((goal === undefined) === (goals.length === 0)) {
    const got = goal === undefined ? 'there is no goal' : 'there are both goal and goals';
    throw document.error(['goals'], `${got}; expected either "goal" or a list of "goals"`);
  }
  if (goal !== undefined) {
    mentions.add('condition', ['goal'], goal);
    return [{ name: 'goal', priority: 0, when: {}, wants: goal as Conditions }];
  }
  checkNames('goals', goals, document);
  return goals
    .map(({ name, priority, when, wants }, index) => {
      mentions.add('condition', ['goals', index, 'when'], when ?? {});
      mentions.add('condition', ['goals', index, 'wants'], wants);
      return { name, priority, when: (when ?? {}) as Conditions, wants: wants as Conditions };
    })
    .sort((a, b) => b.priority - a.priority);
}

function checkNames(list: string, items: readonly { name: string }[], document: LocatedDocument): void {
  const names = new Set<string>();
  for (const [index, { name }] of items.entries()) {
    if (names.has(name)) throw document.error([list, index, 'name'], `two ${list} are named ${show(name)}`);
    names.add(name);
  }
}
