/** What the editor's page may ask about the file that it was started on. */
import type { IncomingMessage } from 'node:http';
import { LevelError } from '../../formats/error.js';
import { drain } from '../files.js';
import type { KeptDrafts } from './kept-drafts.js';
import type { OpenedFile } from './opened-file.js';

export interface Edited {
  readonly file: OpenedFile;
  /** Undefined for a pipe. */
  readonly drafts?: KeptDrafts;
  /** Whoever has it may write the file. */
  readonly key: string;
}

type Route = (request: IncomingMessage) => Promise<Response>;

function refusal(status: number, text: string): Response {
  return new Response(text, { status });
}

async function textOf(request: IncomingMessage): Promise<string> {
  return new TextDecoder().decode((await drain(request, 'the level')).content);
}

/** Undefined if the request is for something else. No route takes a path from the request. */
export function routeFor(
  { file, drafts, key }: Edited,
  method: string | undefined,
  path: string,
): Route | undefined {
  /** Other pages do not know the key. Should it leak, a browser still says truly where a write comes from. */
  const guarded =
    (route: Route): Route =>
    async (request) => {
      const { authorization, origin, host } = request.headers;
      const isOwnPage =
        authorization === `Bearer ${key}` && (method === 'GET' || origin === `http://${host}`);
      return isOwnPage ? route(request) : refusal(403, 'Only the page that the command opened may do this.');
    };
  const draftId = /^\/drafts\/([\d-]{1,60})$/.exec(path)?.[1];
  if (method === 'GET' && path === '/level.json') return () => level(file);
  if (method === 'GET' && path === '/opened') return guarded((request) => opened(file, drafts, request));
  if (method === 'PUT' && path === '/level.json') return guarded((request) => save(file, request));
  if (method !== 'PUT' || !draftId || !drafts) return undefined;
  return guarded(async (request) => {
    await drafts.put(draftId, await textOf(request));
    return new Response('');
  });
}

async function level(file: OpenedFile): Promise<Response> {
  const reading = await file.read();
  const { level } = reading.level || reading.map ? reading : await file.read(reading.levels[0]);
  return level
    ? new Response(level, { headers: { 'Content-Type': 'application/json' } })
    : refusal(404, 'Not found.');
}

/** A form, so that the images travel beside the rest as they are. */
async function opened(
  file: OpenedFile,
  drafts: KeptDrafts | undefined,
  { url = '' }: IncomingMessage,
): Promise<Response> {
  const levelName = new URLSearchParams(url.replace(/^[^?]*/, '')).get('level') ?? undefined;
  const { map, ...reading } = await file.read(levelName);
  const form = new FormData();
  const listed = map && { ...map, files: undefined, paths: [...map.files.keys()] };
  form.set(
    'reading',
    JSON.stringify({
      ...reading,
      name: file.name,
      id: file.id,
      map: listed,
      drafts: (await drafts?.list()) ?? [],
    }),
  );
  for (const bytes of map?.files.values() ?? []) form.append('file', new Blob([new Uint8Array(bytes)]));
  return new Response(form);
}

async function save(file: OpenedFile, request: IncomingMessage): Promise<Response> {
  try {
    const version = await file.write(await textOf(request), request.headers['if-match'] ?? '');
    if (version !== undefined) return new Response(version);
    return refusal(
      412,
      `${file.name} has been changed or removed since the editor read it, so it was left as it is.`,
    );
  } catch (error) {
    return refusal(
      error instanceof LevelError ? 400 : 409,
      `It could not be written: ${(error as Error).message}`,
    );
  }
}
