import { useSignal } from '@preact/signals';
import { Check, Copy } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { Button } from './controls.js';

interface Props {
  readonly label: string;
  readonly note: string;
  readonly text: string;
  readonly rows: number;
  /** The dialog's main button, if copying is not that. */
  readonly children?: ComponentChildren;
}

/** Text with a button that copies it. Where the page may not use the clipboard, the button selects it. */
export function Copyable({ label, note, text, rows, children }: Props): JSX.Element {
  const area = useRef<HTMLTextAreaElement>(null);
  const last = useSignal<{ text: string; outcome: string } | undefined>(undefined);
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text);
      last.value = { text, outcome: 'Copied' };
    } catch {
      area.current?.select();
      last.value = { text, outcome: 'Selected: copy it with the keyboard' };
    }
  };
  const state = last.value?.text === text ? last.value.outcome : 'Copy';
  return (
    <div class="stack copyable">
      <p class="note">{note}</p>
      <textarea
        ref={area}
        class="code"
        readOnly
        rows={rows}
        wrap={text.includes('\n') ? 'off' : 'soft'}
        aria-label={label}
        value={text}
      />
      <footer>
        <Button
          icon={state === 'Copied' ? Check : Copy}
          label={state}
          look={children ? 'outlined' : 'primary'}
          onClick={copy}
        />
        {children}
      </footer>
    </div>
  );
}
