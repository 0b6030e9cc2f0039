import { checkNoOptions, checkPoint } from '../../core/check.js';
import type { AgentPoint } from '../surfaces/floors.js';
import type { Behaviour } from './behaviour.js';
import { described, Live } from './recipe.js';

/**
 * Moves as a joystick says: a direction of length 1 or more is full speed, and (0, 0) brakes. The object is read
 * at every tick, so it can be changed in place.
 */
export function drive(direction: AgentPoint, ...extra: []): Behaviour {
  checkNoOptions('drive', extra);
  checkPoint('direction', direction);
  return described('drive', [new Live(direction)], ({ body }) => (velocity) => {
    velocity.x = direction.x * body.maxSpeed;
    velocity.y = (body.surface.floors?.up === 'y' ? (direction.z ?? 0) : direction.y) * body.maxSpeed;
    body.limit(velocity);
  });
}
