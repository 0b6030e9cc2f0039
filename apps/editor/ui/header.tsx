import { BookOpen, Check, LayoutGrid, Menu, TriangleAlert } from 'lucide-preact';
import type { JSX } from 'preact';
import icon from '../../shared/icon.svg';
import type { Editor } from '../editor.js';
import type { Viewport } from '../view/viewport.js';
import { propsOf, type CommandName } from './commands.js';
import { Button, TextInput } from './controls.js';

const MENU: readonly (readonly CommandName[])[] = [
  ['new', 'open', 'folder', 'recent'],
  ['save', 'export', 'share', 'code'],
  ['resize'],
  ['game', 'help'],
];

function SaveState({ editor }: { editor: Editor }): JSX.Element | null {
  if (editor.autosave.drafts.failure.value !== undefined) {
    return (
      <span class="save-state problem">
        <TriangleAlert size={14} aria-hidden /> Not autosaved
      </span>
    );
  }
  if (!editor.isUnsaved.value) return null;
  return (
    <span
      class="save-state"
      aria-busy={editor.autosave.isWriting.value}
      title="Kept in this browser, but not saved to a file"
    >
      <Check size={14} aria-hidden /> Autosaved
    </span>
  );
}

export function Header({ viewport }: { viewport: Viewport }): JSX.Element {
  const { history, parts } = viewport.editor;
  return (
    <header class="top">
      <Button icon={Menu} label="Menu" look="icon" popoverTarget="menu" />
      <nav
        id="menu"
        popover="auto"
        aria-label="Menu"
        onClick={({ currentTarget }) => currentTarget.hidePopover()}
      >
        {MENU.map((names, index) => (
          <div key={index}>
            {names.map((name) => (
              <Button key={name} {...propsOf(viewport, name)} look="plain" />
            ))}
          </div>
        ))}
        <a class="button plain" href="games/">
          <LayoutGrid size={17} aria-hidden /> Games gallery
        </a>
        {import.meta.env.VITE_MANUAL && (
          <a class="button plain" href={import.meta.env.VITE_MANUAL as string}>
            <BookOpen size={17} aria-hidden /> Manual
          </a>
        )}
      </nav>
      <h1>
        <img src={icon} alt="" width={24} height={24} />
        <span>Pathwright</span>
      </h1>
      <div class="level-name">
        <TextInput
          history={history}
          label="Level name"
          placeholder="Untitled"
          value={parts.value.name}
          onChange={(name) => history.change({ name })}
        />
        <SaveState editor={viewport.editor} />
      </div>
      <Button {...propsOf(viewport, 'undo')} look="icon" disabled={!viewport.editor.toolbox.canUndo} />
      <Button {...propsOf(viewport, 'redo')} look="icon" disabled={!viewport.editor.toolbox.canRedo} />
      <div class="roomy">
        <Button {...propsOf(viewport, 'new')} look="plain" />
        <Button {...propsOf(viewport, 'open')} look="plain" />
        <Button {...propsOf(viewport, 'share')} label="Share" look="plain" />
        <a class="button plain" href="games/">
          <LayoutGrid size={17} aria-hidden /> Games
        </a>
        <Button {...propsOf(viewport, 'help')} look="icon" />
        <Button {...propsOf(viewport, 'game')} />
      </div>
      <Button {...propsOf(viewport, 'save')} look="primary" class="save" />
    </header>
  );
}
