import { Pause, Play, RotateCcw, StepForward, Trash2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { PACES, type AgentPreview } from '../search/agent-preview.js';
import type { AgentStatus } from '../search/agent-simulation.js';
import { Button, Section, Segments } from './controls.js';

interface Props {
  readonly agentPreview: AgentPreview;
}

/** Each follows a count of agents. */
const HOLD_UPS: readonly [AgentStatus, string][] = [
  ['no-route', 'cannot arrive: no way leads to the goal.'],
  ['goal-blocked', 'cannot arrive: the goal is blocked.'],
  ['no-target', 'cannot arrive: the level has no End.'],
  ['crowded', 'waiting for others to make way.'],
];

/** Apart from the buttons, which need not be drawn again at every frame of play. */
function Progress({ agentPreview }: Props): JSX.Element {
  const agents = agentPreview.agents.value;
  const elapsed = agentPreview.elapsed.value;
  const countOf = (wanted: AgentStatus): number => agents.filter(({ status }) => status === wanted).length;
  if (agents.length === 0) return <p class="note">None yet.</p>;
  return (
    <div class="note progress">
      <p>
        {countOf('arrived')} of {agents.length} arrived ·{' '}
        {agentPreview.pace.value === 'turns' ? `turn ${elapsed}` : `${elapsed.toFixed(1)} s`}
      </p>
      {HOLD_UPS.filter(([status]) => countOf(status) > 0).map(([status, text]) => (
        <p key={status} class={status === 'crowded' ? '' : 'problem'}>
          {countOf(status)} {text}
        </p>
      ))}
    </div>
  );
}

export function AgentsPanel({ agentPreview }: Props): JSX.Element {
  const isPlaying = agentPreview.isPlaying.value;
  const disabled = agentPreview.isEmpty.value;
  const step = (): Promise<void> => {
    agentPreview.isPlaying.value = false;
    return agentPreview.step();
  };
  return (
    <Section title="Agents">
      <Segments
        label="Pace"
        value={agentPreview.pace.value}
        options={PACES}
        onChange={(pace) => agentPreview.rewind(pace)}
      />
      <div class="row">
        <Button
          icon={isPlaying ? Pause : Play}
          label={isPlaying ? 'Pause agents' : 'Play agents'}
          look="icon"
          class="primary"
          disabled={disabled}
          onClick={() => (agentPreview.isPlaying.value = !isPlaying)}
        />
        <Button icon={StepForward} label="Step agents" look="icon" disabled={disabled} onClick={step} />
        <Button
          icon={RotateCcw}
          label="Send agents back"
          look="icon"
          disabled={disabled}
          onClick={() => agentPreview.rewind()}
        />
        <Button
          icon={Trash2}
          label="Remove all agents"
          look="icon"
          disabled={disabled}
          onClick={() => agentPreview.clear()}
        />
      </div>
      <Progress agentPreview={agentPreview} />
    </Section>
  );
}
