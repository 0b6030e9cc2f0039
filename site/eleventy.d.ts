/** As much of Eleventy as the site uses. It ships no declarations. */
declare module '@11ty/eleventy' {
  import type MarkdownIt from 'markdown-it';

  export interface Config {
    addFilter(name: string, filter: (text: string) => unknown): void;
    addGlobalData(name: string, data: unknown): void;
    addPlugin(plugin: unknown, options: object): void;
    addTemplate(path: string, content: string, data: object): void;
    amendLibrary(name: 'md', amend: (library: MarkdownIt) => void): void;
    setTemplateFormats(formats: string[]): void;
  }

  export default class Eleventy {
    constructor(
      input: string,
      output: string,
      options: { quietMode: boolean; configPath: false; config: (config: Config) => void },
    );
    write(): Promise<unknown>;
  }
}

declare module '@11ty/eleventy-plugin-syntaxhighlight';
