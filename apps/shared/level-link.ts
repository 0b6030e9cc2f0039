import { packLevel, unpackLevel, type Level, type LevelError } from 'pathwright/formats';

/** The fragment, `#level=...`, that carries a whole level to the editor or to a game. */
export function levelFragment(level: Level, others: Readonly<Record<string, string>> = {}): string {
  return `#${new URLSearchParams({ ...others, level: packLevel(level) })}`;
}

/** The level in `location.hash`, if there is one. If it is damaged, throws a sentence for the user. */
export function levelInFragment(fragment: string): Level | undefined {
  const packed = new URLSearchParams(fragment.replace(/^#/, '')).get('level');
  try {
    return packed === null ? undefined : unpackLevel(packed);
  } catch (cause) {
    const advice = 'The link is damaged or cut short. Copy all of it, or ask for the level as a file.';
    throw (cause as LevelError).code === 'invalid' ? new Error(advice, { cause }) : cause;
  }
}
