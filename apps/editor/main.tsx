import { effect } from '@preact/signals';
import { render } from 'preact';
import { filesOfDrop } from '../shared/chosen-files.js';
import { startEditor } from './files/session.js';
import './styles/theme.css';
import './styles/controls.css';
import './styles/layout.css';
import './styles/stage.css';
import './styles/dialogs.css';
import './styles/small-screens.css';
import './styles/walls.css';
import { App } from './ui/app.js';
import { attachShortcuts } from './ui/commands.js';
import { closeDialog } from './ui/modal.js';
import { openFiles } from './ui/opening.js';
import { greet } from './ui/served-dialogs.js';
import { Viewport } from './view/viewport.js';

const { editor, reading, isLoaded } = await startEditor();
const viewport = new Viewport(editor);
render(<App viewport={viewport} />, document.body);
attachShortcuts(viewport);
effect(() => void (document.title = `${editor.title} · Pathwright`));
// A dialog is about one level, and must not be applied to another that is dropped or linked meanwhile.
editor.shape.subscribe(closeDialog);
const { served } = editor;
if (served && reading) void editor.attempt(() => greet(editor, served, reading, isLoaded));

addEventListener('dragover', (event) => event.preventDefault());
addEventListener('drop', (event) => {
  const { dataTransfer } = event;
  if (!dataTransfer?.types.includes('Files')) return;
  event.preventDefault();
  void editor.attempt(async () => openFiles(editor, await filesOfDrop(dataTransfer)));
});
