import { useSignal, useSignalEffect } from '@preact/signals';
import { X } from 'lucide-preact';
import type { JSX } from 'preact';
import type { Editor } from '../editor.js';
import type { Viewport } from '../view/viewport.js';
import { propsOf } from './commands.js';
import { Button, Segments } from './controls.js';
import { DrawPanel } from './draw-panel.js';
import { Header } from './header.js';
import { MapPanel } from './map-panel.js';
import { Modal } from './modal.js';
import { PathPanel, SearchPanel } from './search-panel.js';
import { Stage } from './stage.js';

/** Milliseconds. An error stays until it is dismissed. */
const NOTICE_TIME = 8000;

function Toast({ editor: { notice } }: { editor: Editor }): JSX.Element {
  useSignalEffect(() => {
    if (notice.value?.isError !== false) return;
    const timer = setTimeout(() => (notice.value = undefined), NOTICE_TIME);
    return () => clearTimeout(timer);
  });
  return (
    <div class="notices" aria-live="polite">
      {notice.value && (
        <div class={`notice ${notice.value.isError ? 'error' : ''}`}>
          <p role={notice.value.isError ? 'alert' : undefined}>{notice.value.text}</p>
          <Button icon={X} label="Dismiss" look="icon" onClick={() => (notice.value = undefined)} />
        </div>
      )}
    </div>
  );
}

function AutosaveWarning({ viewport }: { viewport: Viewport }): JSX.Element | null {
  const failure = viewport.editor.autosave.drafts.failure.value;
  if (failure === undefined) return null;
  return (
    <div class="banner">
      <p role="alert">
        Autosave failed, so your work lasts only as long as this tab. The browser says: {failure}
      </p>
      <Button {...propsOf(viewport, 'save')} label="Save to a file" />
    </div>
  );
}

export function App({ viewport }: { viewport: Viewport }): JSX.Element {
  const { editor } = viewport;
  /** On a small screen, one panel is shown at a time. */
  const tab = useSignal<'draw' | 'search' | 'path'>('draw');
  return (
    <div class="app" data-tab={tab.value}>
      {/* The level comes first, so that one press of Tab reaches it. */}
      <Stage viewport={viewport} />
      <Header viewport={viewport} />
      <AutosaveWarning viewport={viewport} />
      <div class="tabs">
        <Segments
          label="Panel"
          value={tab.value}
          options={{ draw: 'Draw', search: 'Search', path: 'Path' }}
          onChange={(name) => (tab.value = name)}
        />
      </div>
      <DrawPanel editor={editor}>
        <MapPanel viewport={viewport} />
      </DrawPanel>
      <aside class="results" aria-label="Search and path">
        <SearchPanel editor={editor} />
        <PathPanel editor={editor} />
      </aside>
      <Toast editor={editor} />
      <Modal />
    </div>
  );
}
