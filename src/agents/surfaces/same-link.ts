import type { Link } from '../../cells/map/passages.js';
import type { AgentPoint } from './floors.js';

const isAt = (a: AgentPoint, b: AgentPoint): boolean => a.x === b.x && a.y === b.y && a.z === b.z;

/** A link is known by what it says: a snapshot holds a copy, and a world makes its own anew after an unload. */
export function isSameLink(a: Link | undefined, b: Link): boolean {
  if (a === b || a === undefined) return a === b;
  return (
    isAt(a.from, b.from) &&
    isAt(a.to, b.to) &&
    a.cost === b.cost &&
    a.oneWay === b.oneWay &&
    a.name === b.name
  );
}

/** The map's own link for a copy, unless it has been removed. */
export function ownLink<Kind extends Link>(links: readonly Kind[], copy: Kind): Kind {
  return links.includes(copy) ? copy : (links.find((link) => isSameLink(link, copy)) ?? copy);
}
