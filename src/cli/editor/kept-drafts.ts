import { mkdir, readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { writeAtomically } from '../../node/save.js';

/**
 * The editor's drafts of one file, on disk, where a run on any port finds them. What a draft holds is the page's
 * business. Later releases must go on reading these.
 */
export class KeptDrafts {
  constructor(private readonly folder: string) {}

  /** Leaves out any that cannot be read. */
  async list(): Promise<unknown[]> {
    const names = await readdir(this.folder).catch(() => []);
    const drafts = names
      .filter((name) => name.endsWith('.json'))
      .map(async (name) => JSON.parse(await readFile(join(this.folder, name), 'utf8')) as unknown);
    return (await Promise.allSettled(drafts)).flatMap((draft) =>
      draft.status === 'fulfilled' ? [draft.value] : [],
    );
  }

  /** @param id Digits and dashes. */
  async put(id: string, text: string): Promise<void> {
    await mkdir(this.folder, { recursive: true, mode: 0o700 });
    await writeAtomically(join(this.folder, `${id}.json`), text, { overwrite: true });
  }
}
