import { batch, computed, effect, signal, untracked } from '@preact/signals';
import type { Remote } from 'comlink';
import { withWalls, type MapFiles } from '../shared/map-files.js';
import type { Autosave } from './files/autosave.js';
import type { FileLink } from './files/drafts.js';
import type { ServedFile } from './files/served-file.js';
import { History } from './level/history.js';
import type { LevelData } from './level/level-data.js';
import { AgentPreview } from './search/agent-preview.js';
import { SearchClient } from './search/client.js';
import { Playback } from './search/playback.js';
import type { SearchService } from './search/service.js';
import type { Settings } from './search/settings.js';
import { TOOLS_BY_MODE } from './tools/catalogue.js';
import { Toolbox } from './tools/tool.js';

export interface Notice {
  readonly text: string;
  readonly isError: boolean;
}

/** A level to show, and where it came from. */
export interface LoadedLevel {
  readonly levelData: LevelData;
  readonly settings: Settings;
  /** The draft that holds it, if one does. */
  readonly draftId?: string;
  /** As in a `Draft`. */
  readonly isUnsaved?: boolean;
  readonly isReplaceable?: boolean;
  readonly file?: FileLink;
  /** The files that it was imported from. */
  readonly map?: MapFiles;
}

/** All of the editor's state. It draws nothing, and touches neither the page nor the browser's storage. */
export class Editor {
  readonly history: History;
  readonly settings;
  readonly searchClient: SearchClient;
  readonly playback: Playback;
  readonly agentPreview: AgentPreview;
  readonly toolbox: Toolbox;
  readonly shape = computed(() => this.history.levelData.value.shape);
  readonly parts = computed(() => this.history.levelData.value.parts);
  /** Whether the level still needs a Save. */
  readonly isUnsaved = signal(false);
  readonly notice = signal<Notice | undefined>(undefined);
  /** Whether the level and its settings are known to be elsewhere, as they stand. */
  isReplaceable = false;
  /** As in a `LoadedLevel`. */
  readonly file = signal<FileLink | undefined>(undefined);
  /** The map as it was opened, with any images that have been added. */
  readonly openedMap = signal<MapFiles | undefined>(undefined);
  private readonly walls = computed(() => this.parts.value.walls);
  /** That map, with the walls that the level has now. */
  readonly map = computed(() => {
    const [map, walls] = [this.openedMap.value, this.walls.value];
    return map && walls ? withWalls(map, walls) : map;
  });

  constructor(
    searchService: Pick<Remote<SearchService>, 'respond' | 'outdate' | 'moveAgents'>,
    readonly autosave: Autosave,
    first: LoadedLevel,
    /** Set on the page that `pathwright edit FILE` opened. */
    readonly served?: ServedFile,
  ) {
    const history = (this.history = new History(first.levelData));
    this.settings = signal(first.settings);
    this.searchClient = new SearchClient(searchService, history, this.settings);
    this.playback = new Playback(this.searchClient.response);
    this.agentPreview = new AgentPreview(searchService, history, this.settings, (message) =>
      this.showError(message),
    );
    this.toolbox = new Toolbox(history, this.agentPreview);
    this.adopt(first);
    effect(() => {
      if (history.strokes.value === 0) return;
      this.isUnsaved.value = true;
      this.isReplaceable = false;
      const file = this.file.peek();
      if (file?.isEdited === false) this.file.value = { ...file, isEdited: true };
      untracked(() => void this.writeDraft());
    });
    autosave.drafts.onOpenDeleted(() => void this.writeDraft());
  }

  /** Shows another level. The one before it stays in its own draft. */
  open(loaded: LoadedLevel): void {
    this.history.tick(Infinity);
    this.notice.value = undefined;
    const isAnother = loaded.draftId !== this.autosave.drafts.openId.peek() || loaded.draftId === undefined;
    if (isAnother && this.isUnsaved.peek()) this.pointToDraft(this.title);
    batch(() => {
      this.history.reset(loaded.levelData);
      this.settings.value = loaded.settings;
      this.adopt(loaded);
    });
  }

  get title(): string {
    return this.parts.value.name || 'Untitled';
  }

  /** Whether closing the tab now could lose the only copy of a level. */
  get isAtRisk(): boolean {
    const { isWriting, drafts } = this.autosave;
    const isUnstored = drafts.failure.peek() !== undefined && drafts.openId.peek() !== undefined;
    return isWriting.peek() || drafts.hasUnstoredWork || (isUnstored && !this.isReplaceable);
  }

  configure(changes: Partial<Settings>): void {
    const settings = (this.settings.value = { ...this.settings.peek(), ...changes });
    if (changes.mode) this.toolbox.choose(TOOLS_BY_MODE[settings.mode][0]);
    this.isReplaceable = false;
    // Settings alone are not worth a copy of another tab's draft.
    if (!this.autosave.drafts.isBorrowed) void this.writeDraft();
  }

  /** Notes that a download of the level has begun. It may yet be cancelled, so the draft is as precious as ever. */
  markDownloaded(): void {
    this.isUnsaved.value = false;
    void this.writeDraft();
  }

  /** Notes that `levelData` is now in the file, as `version`. Strokes may have been made since it was sent. */
  async markWritten(file: FileLink, levelData: LevelData, version: string): Promise<void> {
    const current = this.file.peek();
    if (current?.id !== file.id || current.version !== file.version) return;
    const isEdited = this.history.levelData.peek() !== levelData;
    this.file.value = { ...file, version, isEdited };
    this.isUnsaved.value = isEdited;
    await this.writeDraft();
  }

  /** Makes the edits of a file into a level of their own, with a name that tells it from the file's. */
  setAside(file: FileLink): void {
    const time = new Date().toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
    this.file.value = { ...file, isWritable: false, isSetAside: true };
    this.history.change({ name: `${this.title} (set aside ${time})` });
  }

  writeDraft(): Promise<void> {
    const file = this.file.peek();
    return this.autosave.write({
      file: file && { ...file, walls: this.walls.peek() ?? file.walls },
      map: this.map.peek(),
      levelData: this.history.levelData.peek(),
      settings: this.settings.peek(),
      isUnsaved: this.isUnsaved.peek(),
      isReplaceable: this.isReplaceable,
    });
  }

  notify(text: string): void {
    this.notice.value = { text, isError: false };
  }

  /** Says where unsaved work has gone, when another level takes its place. */
  pointToDraft(name: string): void {
    this.notify(`Your unsaved work on “${name || 'Untitled'}” is kept. Find it under Recent, in the menu.`);
  }

  showError(text: string): void {
    this.notice.value = { text, isError: true };
  }

  /** Runs something that may fail for a reason that the user should see. */
  async attempt(action: () => unknown): Promise<void> {
    try {
      await action();
    } catch (error) {
      this.showError((error as Error).message);
    }
  }

  private adopt({
    settings,
    draftId,
    isUnsaved = false,
    isReplaceable = false,
    file,
    map,
  }: LoadedLevel): void {
    this.file.value = file;
    this.openedMap.value = map;
    this.autosave.switchTo(draftId);
    this.isReplaceable = isReplaceable;
    this.isUnsaved.value = isUnsaved;
    this.playback.seek(Infinity);
    this.toolbox.lastPainted = undefined;
    this.toolbox.choose(TOOLS_BY_MODE[settings.mode][0]);
  }
}
