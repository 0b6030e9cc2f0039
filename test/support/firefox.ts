import puppeteer, { type Browser } from 'puppeteer-core';
import { findProgram } from './browser.js';

/**
 * The system's own Firefox, driven by Puppeteer: Playwright drives only a Firefox of its own making.
 * @param options.downloads The folder that files are saved to.
 */
export function launchFirefox({ downloads }: { downloads?: string } = {}): Promise<Browser> {
  const executablePath = findProgram('Firefox', ['firefox-esr', 'firefox', 'firefox.exe']);
  const extraPrefsFirefox = downloads
    ? {
        'browser.download.folderList': 2,
        'browser.download.dir': downloads,
        'browser.download.alwaysOpenPanel': false,
      }
    : {};
  return puppeteer.launch({ browser: 'firefox', executablePath, extraPrefsFirefox, timeout: 120_000 });
}
