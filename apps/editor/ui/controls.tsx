import { useSignal } from '@preact/signals';
import type { LucideIcon } from 'lucide-preact';
import type { ComponentChildren, JSX, Ref, TargetedEvent } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import type { History } from '../level/history.js';

interface ButtonProps {
  readonly icon?: LucideIcon;
  readonly label: string;
  readonly onClick?: () => unknown;
  /** `'icon'` shows the label only as a tooltip. */
  readonly look?: 'icon' | 'plain' | 'outlined' | 'primary';
  readonly shortcut?: string;
  readonly class?: string;
  readonly pressed?: boolean;
  readonly disabled?: boolean;
  readonly type?: 'submit';
  readonly popoverTarget?: string;
}

export function Button(props: ButtonProps): JSX.Element {
  const {
    icon: Icon,
    label,
    look = 'outlined',
    shortcut,
    pressed,
    class: extra = '',
    type,
    ...others
  } = props;
  return (
    <button
      {...others}
      type={type ?? 'button'}
      class={`button ${look} ${extra}`}
      aria-label={label}
      aria-pressed={pressed}
      title={shortcut ? `${label} (${shortcut})` : look === 'icon' ? label : undefined}
    >
      {Icon && <Icon size={17} aria-hidden />}
      {look !== 'icon' && <span>{label}</span>}
    </button>
  );
}

export function Section({
  title,
  action,
  children,
}: {
  title: string;
  action?: JSX.Element;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <section class="section" aria-label={title}>
      <header>
        <h2>{title}</h2>
        {action}
      </header>
      {children}
    </section>
  );
}

interface InputProps<Value> {
  readonly label: string;
  readonly value: Value;
  readonly onChange: (value: Value) => void;
  readonly disabled?: boolean;
  /** A tooltip, where the label is not enough. */
  readonly title?: string;
}

/** A label beside a control. It is not wrapped round it, or a list's options would count as its name. */
export function LabelledField({
  label,
  children,
}: {
  label: string;
  children: (id: string) => ComponentChildren;
}): JSX.Element {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {children(id)}
    </div>
  );
}

export function Select<Key extends string>(
  props: InputProps<Key> & { options: Readonly<Record<Key, string>> },
): JSX.Element {
  const { label, value, options, onChange, disabled, title } = props;
  return (
    <LabelledField label={label}>
      {(id) => (
        <select
          id={id}
          value={value}
          disabled={disabled}
          title={title}
          onChange={(event) => onChange(event.currentTarget.value as Key)}
        >
          {Object.entries<string>(options).map(([key, text]) => (
            <option key={key} value={key}>
              {text}
            </option>
          ))}
        </select>
      )}
    </LabelledField>
  );
}

export function Segments<Key extends string>(
  props: InputProps<Key> & { options: Readonly<Record<Key, string>> },
): JSX.Element {
  const { label, value, options, onChange } = props;
  const name = useId();
  return (
    <div class="segments" role="radiogroup" aria-label={label}>
      {Object.entries<string>(options).map(([key, text]) => (
        <label key={key}>
          <input type="radio" name={name} checked={key === value} onChange={() => onChange(key as Key)} />
          {text}
        </label>
      ))}
    </div>
  );
}

function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}

interface NumberProps extends InputProps<number> {
  readonly range: readonly [number, number];
  readonly isWhole?: boolean;
  readonly id?: string;
  /** For a number of the level itself: each keystroke is then taken, as in a `TextInput`. */
  readonly history?: History;
}

/**
 * Takes a value on Enter or on leaving. One that does not fit stays in the field with the limit under it, and a
 * form cannot be sent until it is mended.
 */
export function NumberInput({
  label,
  value,
  range,
  isWhole,
  onChange,
  history,
  ...others
}: NumberProps): JSX.Element {
  const isRefused = useSignal(false);
  useLayoutEffect(() => void (isRefused.value = false), [value]);
  const [least, most] = range.map((limit) => limit.toLocaleString('en-US', { maximumSignificantDigits: 15 }));
  const refuse = (event: TargetedEvent<HTMLInputElement>): void => {
    event.preventDefault();
    isRefused.value = true;
    event.currentTarget.focus();
  };
  return (
    <>
      <input
        {...others}
        ref={useShown(value)}
        type="number"
        required
        aria-label={label}
        aria-invalid={isRefused.value}
        min={range[0]}
        max={range[1]}
        step={isWhole ? 1 : 'any'}
        style={{ '--digits': String(String(value).length) }}
        onInput={({ currentTarget: input }) => {
          if (!input.validity.valid) return;
          // The message goes while typing. On leaving, it would move the button that is being clicked.
          isRefused.value = false;
          history?.type(input, () => onChange(input.valueAsNumber));
        }}
        onChange={({ currentTarget: input }) => {
          if (!input.validity.valid) isRefused.value = true;
          else if (!history) onChange(input.valueAsNumber);
        }}
        onInvalid={refuse}
      />
      {isRefused.value && !others.disabled && (
        <p ref={reveal} class="problem limit" role="alert">
          {label} must be a {isWhole && 'whole '}number from {least} to {most}.
        </p>
      )}
    </>
  );
}

/** Shows a value in an input only when it changes, so that rendering never wipes out what is being typed. */
function useShown(value: string | number): Ref<HTMLInputElement> {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    const shown = typeof value === 'number' ? input.current?.valueAsNumber : input.current?.value;
    if (input.current && shown !== value) input.current.value = String(value);
  }, [value]);
  return input;
}

export function NumberField(props: NumberProps): JSX.Element {
  return <LabelledField label={props.label}>{(id) => <NumberInput {...props} id={id} />}</LabelledField>;
}

/** Takes each keystroke, so that nothing typed is lost for want of Enter. Give it the history of what it edits. */
export function TextInput({
  label,
  value,
  onChange,
  history,
  ...others
}: InputProps<string> & { id?: string; placeholder?: string; history?: History }): JSX.Element {
  return (
    <input
      {...others}
      ref={useShown(value)}
      type="text"
      aria-label={label}
      spellcheck={false}
      onInput={({ currentTarget: input }) =>
        history ? history.type(input, () => onChange(input.value)) : onChange(input.value)
      }
    />
  );
}

export function Switch({ label, value, onChange, disabled }: InputProps<boolean>): JSX.Element {
  return (
    <label class="switch">
      {label}
      <input
        type="checkbox"
        role="switch"
        checked={value}
        disabled={disabled}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
    </label>
  );
}
