import {
  CircleHelp,
  Code,
  Download,
  FilePlus2,
  FolderOpen,
  FolderTree,
  Gamepad2,
  Grid3x3,
  Hand,
  History,
  Link2,
  Maximize,
  Redo2,
  Save,
  Scaling,
  StepBack,
  StepForward,
  Undo2,
  ZoomIn,
  ZoomOut,
  Play,
  Route,
  type LucideIcon,
} from 'lucide-preact';
import { TOOLS, TOOLS_BY_MODE } from '../tools/catalogue.js';
import { closeObstacle } from '../tools/shapes.js';
import type { Viewport } from '../view/viewport.js';
import { showHelp } from './help.js';
import { showNewLevel, showResize } from './level-dialogs.js';
import { isDialogShown } from './modal.js';
import { chooseFiles, openFiles } from './opening.js';
import { showRecent } from './recent.js';
import { playInGame, save, showExport, showLink, showTypeScript } from './saving.js';

export interface Command {
  readonly label: string;
  readonly icon: LucideIcon;
  /** The first is the one that is shown. `Ctrl` stands for ⌘ as well. */
  readonly keys?: readonly string[];
  run(viewport: Viewport): unknown;
}

const ZOOM_STEP = 1.4;

// prettier-ignore
export const COMMANDS = {
  new: { label: 'New', icon: FilePlus2, keys: ['N'], run: ({ editor }) => showNewLevel(editor) },
  open: { label: 'Open', icon: FolderOpen, keys: ['Ctrl+O'], run: async ({ editor }) => openFiles(editor, await chooseFiles()) },
  folder: { label: 'Open a folder', icon: FolderTree, run: async ({ editor }) => openFiles(editor, await chooseFiles('folder')) },
  recent: { label: 'Recent', icon: History, run: ({ editor }) => showRecent(editor) },
  save: { label: 'Save', icon: Save, keys: ['Ctrl+S'], run: ({ editor }) => save(editor) },
  export: { label: 'Export', icon: Download, keys: ['Ctrl+E'], run: ({ editor }) => showExport(editor) },
  share: { label: 'Share as a link', icon: Link2, run: ({ editor }) => showLink(editor) },
  code: { label: 'Copy as TypeScript', icon: Code, run: ({ editor }) => showTypeScript(editor) },
  resize: { label: 'Resize', icon: Scaling, run: ({ editor }) => showResize(editor) },
  game: { label: 'Play in tower defence', icon: Gamepad2, run: ({ editor }) => playInGame(editor) },
  undo: { label: 'Undo', icon: Undo2, keys: ['Ctrl+Z'], run: ({ editor }) => editor.toolbox.undo() },
  redo: { label: 'Redo', icon: Redo2, keys: ['Ctrl+Y', 'Ctrl+Shift+Z'], run: ({ editor }) => editor.toolbox.redo() },
  pan: { label: 'Drag to pan', icon: Hand, keys: ['H'], run: ({ isPanning }) => (isPanning.value = !isPanning.value) },
  zoomIn: { label: 'Zoom in', icon: ZoomIn, keys: ['+', '=', 'Ctrl++', 'Ctrl+='], run: ({ camera }) => camera.zoom(ZOOM_STEP) },
  zoomOut: { label: 'Zoom out', icon: ZoomOut, keys: ['-', 'Ctrl+-'], run: ({ camera }) => camera.zoom(1 / ZOOM_STEP) },
  fit: { label: 'Fit the level', icon: Maximize, keys: ['Ctrl+/', '0'], run: ({ camera }) => camera.fit() },
  grid: { label: 'Grid lines', icon: Grid3x3, keys: ['Ctrl+G'], run: ({ hasGridLines }) => (hasGridLines.value = !hasGridLines.value) },
  find: { label: 'Find path', icon: Route, keys: ['Q'], run: ({ editor }) => editor.searchClient.refresh() },
  play: { label: 'Play the search', icon: Play, keys: ['/'], run: ({ editor }) => editor.playback.toggle() },
  back: { label: 'Step back', icon: StepBack, keys: [','], run: ({ editor }) => editor.playback.nudge(-1) },
  forward: { label: 'Step forward', icon: StepForward, keys: ['.'], run: ({ editor }) => editor.playback.nudge(1) },
  help: { label: 'Help', icon: CircleHelp, keys: ['?', 'F1'], run: (): Promise<void> => showHelp(Object.values(COMMANDS)) },
} satisfies Record<string, Command>;

export type CommandName = keyof typeof COMMANDS;

/** What a button needs to stand for a command. */
export function propsOf(
  viewport: Viewport,
  name: CommandName,
): Pick<Command, 'label' | 'icon'> & { shortcut?: string; onClick(): void } {
  const { label, icon, keys, run }: Command = COMMANDS[name];
  return {
    label,
    icon,
    shortcut: keys?.[0],
    onClick: () => void viewport.editor.attempt(() => run(viewport)),
  };
}

/** Such as `Ctrl+Shift+Z`. Shift is named only with Ctrl and a letter, as symbols need it on some keyboards. */
function chordOf({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): string {
  const name = key.length === 1 ? key.toUpperCase() : key;
  return ctrlKey || metaKey ? `Ctrl+${shiftKey && /^[A-Z]$/.test(name) ? 'Shift+' : ''}${name}` : name;
}

/** The keys that work the tools. Says whether the chord is one of them. */
function workTools({ editor }: Viewport, chord: string): boolean {
  const { toolbox, history, settings } = editor;
  const { mode } = settings.peek();
  const tool = TOOLS_BY_MODE[mode].find((name) => TOOLS[name].key === chord);
  if (tool) toolbox.choose(tool);
  else if (chord === 'Escape') {
    history.cancel();
    toolbox.pending.value = [];
  } else if (chord === 'C' && toolbox.tool.peek() === 'obstacle') closeObstacle(toolbox);
  else if (chord === '[' || chord === ']') toolbox.resizeBrush(chord === '[' ? -1 : 1);
  else if (mode === 'tiles' && /^[1-9]$/.test(chord) && Number(chord) <= toolbox.parts.terrains.length)
    toolbox.chooseTerrain(Number(chord) - 1);
  else return false;
  return chord !== 'Escape';
}

export function attachShortcuts(viewport: Viewport): void {
  addEventListener('keydown', (event) => {
    const target = event.target as HTMLElement;
    if (isDialogShown() || event.altKey || !event.key) return;
    const chord = chordOf(event);
    const command = Object.values<Command>(COMMANDS).find(({ keys }) => keys?.includes(chord));
    if (chord === 'Escape' && !target.closest('[popover], .view'))
      document.querySelector<HTMLElement>('.view')?.focus();
    if (target.matches('textarea, select, input:is([type=text], [type=number])')) {
      // A field keeps the plain keys, and one that is typed in keeps its own undo too.
      const isOwnUndo = !target.matches('select') && (command === COMMANDS.undo || command === COMMANDS.redo);
      if (!command || !chord.startsWith('Ctrl+') || isOwnUndo) return;
      // What has been typed is taken on leaving the field, and must be in the level first.
      target.blur();
    }
    if (chord === ' ' && !target.matches('button, input, a')) viewport.isPanning.value = true;
    else if (command) void viewport.editor.attempt(() => command.run(viewport));
    else if (!workTools(viewport, chord)) return;
    event.preventDefault();
  });
  addEventListener('keyup', ({ key }) => key === ' ' && (viewport.isPanning.value = false));
  addEventListener('blur', () => (viewport.isPanning.value = false));
}
