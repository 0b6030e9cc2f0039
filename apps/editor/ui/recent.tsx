import { useSignal } from '@preact/signals';
import { Trash2 } from 'lucide-preact';
import { Fragment, type JSX } from 'preact';
import type { Editor, LoadedLevel } from '../editor.js';
import type { Deletion, Draft } from '../files/drafts.js';
import { loadDraft, loadSample } from '../files/loading.js';
import { Button } from './controls.js';
import { Choice, showDialog } from './modal.js';

const REFUSALS: Record<Exclude<Deletion, 'deleted'>, string> = {
  open: 'Not deleted: it is open in another tab.',
  changed: 'Not deleted: another tab has changed it since this list was shown.',
  failed: 'Not deleted: the browser refused.',
};

function detailOf({ time, isUnsaved, file }: Draft, isOpen: boolean): string {
  const when = new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
  return [when, file?.name, isUnsaved && 'not saved to a file', isOpen && 'open now']
    .filter(Boolean)
    .join(' · ');
}

function Recent(props: { editor: Editor; first: readonly Draft[]; close: () => void }): JSX.Element {
  const { editor, first, close } = props;
  const { drafts } = editor.autosave;
  const listed = useSignal(first);
  const confirming = useSignal<Draft | undefined>(undefined);
  const refusal = useSignal<{ id: string; text: string } | undefined>(undefined);
  const open = (load: () => LoadedLevel | Promise<LoadedLevel | undefined>): Promise<void> => {
    close();
    return editor.attempt(async () => {
      const loaded = await load();
      if (!loaded) throw new Error('That level has been deleted in another tab.');
      editor.open(loaded);
      if (loaded.draftId === undefined) await editor.writeDraft();
    });
  };
  const remove = async (draft: Draft): Promise<void> => {
    const deletion = await drafts.delete(draft);
    listed.value = await drafts.list();
    confirming.value = undefined;
    refusal.value = deletion === 'deleted' ? undefined : { id: draft.id, text: REFUSALS[deletion] };
  };
  return (
    <div class="stack">
      <p class="note">Every level you open or edit is kept in this browser.</p>
      {listed.value.map((draft) => {
        const isOpen = draft.id === drafts.openId.peek();
        const name = draft.name || 'Untitled';
        return (
          <Fragment key={draft.id}>
            <div class="row">
              <Choice
                title={name}
                detail={detailOf(draft, isOpen)}
                onClick={isOpen ? close : () => open(() => loadDraft(drafts, draft.id))}
              />
              {confirming.value === draft ? (
                <Button label="Delete for good" class="danger" onClick={() => remove(draft)} />
              ) : (
                <Button
                  icon={Trash2}
                  look="icon"
                  label={`Delete ${name}`}
                  disabled={isOpen}
                  onClick={() => (draft.isReplaceable ? remove(draft) : (confirming.value = draft))}
                />
              )}
            </div>
            {refusal.value?.id === draft.id && (
              <p class="problem" role="alert">
                {refusal.value.text}
              </p>
            )}
          </Fragment>
        );
      })}
      <Choice title="River keep" detail="The sample, as it came" onClick={() => open(loadSample)} />
    </div>
  );
}

export async function showRecent(editor: Editor): Promise<void> {
  // Or a level that was just left could be opened without its last strokes.
  await editor.autosave.flushed();
  const first = await editor.autosave.drafts.list();
  await showDialog('Recent levels', (close) => <Recent editor={editor} first={first} close={close} />);
}
