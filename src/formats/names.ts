/** The names by which level designers mark walls. There is no standard; these are the ones in common use. */
import { isRecord } from '../core/check.js';
import type { Properties } from './options.js';

/** A name with its letter case, accent encoding and outer spaces evened out. */
export function fold(name: string): string {
  return name.trim().normalize().toLowerCase();
}

/** The words of `PlayerStart`, `player_start` or `Player start 2`, in lower case. */
export function wordsOf(name: string): string[] {
  return fold(name.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')).match(/\p{L}+/gu) ?? [];
}

/** The words of a name that say what it is; none if it is negated, as `No collision` is. */
function tellingWords(name: string): string[] {
  const words = wordsOf(name).filter((word) => !/^(layer|tiles?|objects?)$/.test(word));
  return words.some((word) => /^(no|non|not|cannot|cant|off|without|fake|semi)$/.test(word)) ? [] : words;
}

/** A name such as `Collisions` or `collision_layer`, which claims to hold all that blocks. */
export function saysCollision(name: string): boolean {
  return tellingWords(name).some((word) => /^(collisions?|colliders?)(layer|map|mask)?$/.test(word));
}

/** A name that can only mean something that blocks: as {@link saysCollision}, `PropsOnCollide` or `Solid`. */
export function meansCollision(name: string): boolean {
  const words = tellingWords(name);
  // A word that may only describe another, as in `solid_ground` or `ObstacleSpawner`, counts as the last.
  const last = words.findLast((word) => !/^(props?|scenery)$/.test(word)) ?? '';
  return (
    saysCollision(name) ||
    words.some((word) => /^(collides?|collidables?|colliding)$/.test(word)) ||
    [last, words.join('')].some((word) =>
      /^(solids?|block(ed|ers?|ing)|obstacles?|impassable|unwalkable)$/.test(word),
    )
  );
}

/** As {@link meansCollision}, or plain `Wall`, which on a tile layer may be only art. */
export function meansWall(name: string): boolean {
  return meansCollision(name) || /^walls?$/.test(tellingWords(name).join(''));
}

/** As {@link meansWall}, or a sort of wall, such as `brick_wall`. */
export function mentionsWall(name: string): boolean {
  return meansWall(name) || tellingWords(name).some((word) => /^walls?$/.test(word));
}

/** A name for the mover itself or its start, which is no wall however solid it is. */
export function meansPlayer(name: string): boolean {
  return /^(player|hero|(player)?(start|spawn)(point)?)$/.test(wordsOf(name).join(''));
}

/** A name for an area that notices a mover and does not stop it. */
export function meansTrigger(name: string): boolean {
  return /^(event|trigger|sensor|teleport(er)?|warp|portal|checkpoint|spawn)s?$/.test(
    tellingWords(name).at(-1) ?? '',
  );
}

/** A name that says its cells can be walked on. */
export function meansFloor(name: string): boolean {
  const words = tellingWords(name).filter((word) => !/^(cells|map|mask|grid|areas?|space)$/.test(word));
  return (
    words.some((word) =>
      /^(floors?|(is|can)?(walk|(walk|pass|navig|travers|path|reach|cross)ab(le|ility)|accessible)(map|mask|grid)?)$/.test(
        word,
      ),
    ) ||
    /^can(move|pass|go|enter|cross|stand)/.test(words.join('')) ||
    /^(open|free|allowed|nav(igation|mesh|grid|map)?)$/.test(words.at(-1) ?? '')
  );
}

/** A file's name without the words that number a storey, as in `floor1` or `ground_floor`. */
export function withoutStorey(name: string): string {
  return name.replace(
    /floor[\W_]*(b?\d+|one|two|three)|(\d(st|nd|rd|th)|first|second|third|ground|top|upper|lower)[\W_]*floor/gi,
    ' ',
  );
}

/** The properties, with the members of a class about movement. In `shop` or `loot`, a cost is something else. */
export function entriesOf(properties: Properties): [string, unknown][] {
  return Object.entries(properties).flatMap(([name, value]): [string, unknown][] =>
    isRecord(value) && /nav|path|move|terrain|physics|colli/i.test(name)
      ? Object.entries(value)
      : [[name, value]],
  );
}

/** Reads true and false as they are typed into a property of any type. */
export function flagOf(value: unknown): boolean | undefined {
  const text = typeof value === 'object' ? '' : fold(String(value));
  if (/^(true|yes|1)$/.test(text)) return true;
  return /^(false|no|0)$/.test(text) ? false : undefined;
}

/** The value of a property in any letter case. */
export function propertyOf(properties: Properties, name: string): unknown {
  return entriesOf(properties).find(([key]) => fold(key) === fold(name))?.[1];
}

/** A property that is plainly about collision, with a value that is neither true nor false. */
export function unclearProperty(properties: Properties): [string, unknown] | undefined {
  return entriesOf(properties).find(
    ([name, value]) =>
      /^(ge_)?(collides?|collision)$/.test(fold(name)) &&
      ['string', 'number'].includes(typeof value) &&
      value !== '' &&
      flagOf(value) === undefined,
  );
}

const BLOCKS =
  /^(collides?|collision|collider|collidable|solid|blocked|blocking|blocks(move(ment)?)?|obstacle|impassable|unwalkable|wall)$/;
const LETS_PASS = /^(walkable|passable|traversable|navigable|can(walk|pass))$/;

/** Whether a property makes a wall; undefined if it is no wall property, or is neither true nor false. */
export function blocksBy(name: string, value: unknown): boolean | undefined {
  const word = wordsOf(name)
    .join('')
    .replace(/^(is|has|ge)/, '');
  const flag = flagOf(value);
  if (flag === undefined) return undefined;
  const plain = word.replace(/^no[tn]?/, '');
  const holds = flag === (plain === word);
  // `noCollide: false` is how every ordinary tile is left, and does not say that it blocks.
  if (BLOCKS.test(plain)) return plain === word || flag ? holds : undefined;
  return LETS_PASS.test(plain) ? !holds : undefined;
}

/** The property that says whether something blocks. Of several, one that blocks wins. */
export function wallProperty(properties: Properties): { name: string; blocks: boolean } | undefined {
  let found;
  for (const [name, value] of entriesOf(properties)) {
    const blocks = blocksBy(name, value);
    if (blocks === undefined) continue;
    found = { name, blocks };
    if (blocks) break;
  }
  return found;
}

/** Whether a level's full name, such as `Overworld/Cellar`, is `wanted`, or begins or ends with it as a whole part. */
export function goesBy(name: string, wanted: string): boolean {
  const [full, part] = [fold(name), fold(wanted)];
  return full === part || full.startsWith(`${part}/`) || full.endsWith(`/${part}`);
}
