import { button, element, setText } from '../shared/element.js';
import { COLORS } from './art.js';
import type { Guard } from './guard.js';
import { ACTIONS } from './actions.js';
import type { SquadGame } from './rules.js';
import './style.css';

function goalAndPlanOf({ runner, isStunned }: Guard): [goal: string, plan: string] {
  if (isStunned) return ['Stunned', ''];
  if (runner.goal) return [runner.goal.name, runner.plan.map(({ name }) => name).join(' › ')];
  const thwarted = [...runner.setbacks.keys()];
  return ['Idle', thwarted.length > 0 ? `no plan for: ${thwarted.join(', ')}` : ''];
}

/** Adds a button for each action and a line for each guard. Gives a function that brings the lines up to date. */
export function fillPanel(panel: HTMLElement, fireButton: HTMLElement, current: () => SquadGame): () => void {
  const { guards } = current();
  const switches = ACTIONS.map(({ name }) => {
    const control = button(name, () => current().setEnabled(name, current().switchedOff.has(name)));
    return { name, control };
  });
  const lines = guards.map(({ kind }) => {
    const [goal, plan] = [element('b'), element('small')];
    const line = element('li', {}, element('span', {}, kind), goal, plan);
    line.style.borderColor = COLORS[kind];
    return { line, goal, plan };
  });
  panel.append(
    fireButton,
    element(
      'div',
      { className: 'actions', role: 'group', ariaLabel: 'Actions that the guards may use' },
      ...switches.map(({ control }) => control),
    ),
    element('ul', { className: 'guards' }, ...lines.map(({ line }) => line)),
  );
  return () => {
    for (const { name, control } of switches) control.ariaPressed = String(!current().switchedOff.has(name));
    current().guards.forEach((guard, i) => {
      const [goal, plan] = goalAndPlanOf(guard);
      setText(lines[i].goal, goal);
      setText(lines[i].plan, plan);
    });
  };
}
