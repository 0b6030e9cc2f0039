import { dirname, join } from 'node:path';
import { Application, PageEvent } from 'typedoc';
import { API, EDITOR, rootFrom } from './addresses.js';

/** Writes the API reference as `npm run docs:api` does, with links to the rest of the site in its header. */
export async function buildReference(folder: string): Promise<void> {
  // `npm run check:types` has checked the types.
  const typedoc = await Application.bootstrapWithPlugins({ skipErrorChecking: true, logLevel: 'Warn' });
  typedoc.renderer.on(PageEvent.BEGIN, ({ url }) => {
    const root = rootFrom(`${dirname(API)}/${url}`);
    typedoc.options.setValue('navigationLinks', {
      Manual: root,
      Editor: root + EDITOR,
      Games: `${root}${EDITOR}games/`,
    });
  });
  const project = await typedoc.convert();
  if (project) {
    typedoc.validate(project);
    await typedoc.generateDocs(project, join(folder, dirname(API)));
  }
  if (typedoc.logger.hasErrors() || typedoc.logger.hasWarnings())
    throw new Error('The API reference has faults');
}
