import puppeteer, { type Browser } from 'puppeteer-core';
import { findProgram } from './browser.js';

/** The system's own Firefox, driven by Puppeteer: Playwright drives only a Firefox of its own making. */
export function launchFirefox(): Promise<Browser> {
  const executablePath = findProgram('Firefox', ['firefox-esr', 'firefox', 'firefox.exe']);
  return puppeteer.launch({ browser: 'firefox', executablePath, timeout: 120_000 });
}
