import type { Browser, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { launchBrowser, servePages, type Site } from './browser.js';

export const SCREENS = {
  desktop: { viewport: { width: 1280, height: 760 } },
  portrait: { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 },
  landscape: { viewport: { width: 800, height: 370 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 },
};
export type Screen = keyof typeof SCREENS;
export const EVERY_SCREEN = Object.keys(SCREENS) as Screen[];

type Point = { x: number; y: number };

/** Runs in the page. While it has `data-hurried`, each frame is told that a tenth of a second more has passed. */
function addHurriedClock() {
  const request = window.requestAnimationFrame;
  let [last, gained] = [0, 0];
  window.requestAnimationFrame = (frame) =>
    request((now) => {
      if (now !== last && 'hurried' in document.documentElement.dataset) gained += 100;
      last = now;
      frame(now + gained);
    });
}

/**
 * Runs in the page. With no graphics card, filling WebGL's pixels is most of a test's time, and no test reads them.
 * So a game's own code runs in every frame, but its draw calls are passed on in only one of twenty.
 */
function thinOutWebGl() {
  let frames = 0;
  const count = () => requestAnimationFrame(() => (frames++, count()));
  count();
  for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
    for (const name of ['clear', 'drawArrays', 'drawElements']) {
      const draw = prototype[name];
      prototype[name] = function (...values) {
        if (frames % 20 === 0) draw.apply(this, values);
      };
    }
  }
}

/** Runs in the page: the names of the controls that are too small for a finger. */
function smallControls() {
  return [...document.querySelectorAll<HTMLElement>('a:not(p a), button, select, label')]
    .filter(
      (control) => control.checkVisibility() && Math.min(control.offsetWidth, control.offsetHeight) < 44,
    )
    .map((control) => control.textContent);
}

/** A game in a tab, played with real input: the mouse on a desktop, a finger on a phone. */
export class GamePage {
  /** Uncaught errors, and errors on the console. */
  readonly errors: string[] = [];
  private lastTap = { x: 0, y: 0, time: 0 };

  private constructor(
    readonly page: Page,
    readonly touch: boolean,
  ) {
    page.setDefaultTimeout(30_000);
    page.on('pageerror', (error) => this.errors.push(error.message));
    page.on('console', (message) => message.type() === 'error' && this.errors.push(message.text()));
  }

  /** Opens the game on its help card: `press('Play')` starts it. */
  static async open(browser: Browser, url: string, screen: Screen): Promise<GamePage> {
    const game = new GamePage(await browser.newPage(SCREENS[screen]), screen !== 'desktop');
    await game.page.addInitScript(thinOutWebGl);
    await game.page.addInitScript(addHurriedClock);
    await game.page.goto(url);
    return game;
  }

  /** Presses the button or switch of this name. */
  async press(name: string | RegExp) {
    const named = { name, exact: true };
    const control = this.page.getByRole('button', named).or(this.page.getByRole('switch', named));
    const { x, y, width, height } = (await control.boundingBox())!;
    await (this.touch ? control.tap() : control.click());
    this.lastTap = { x: x + width / 2, y: y + height / 2, time: Date.now() };
  }

  /** Makes every frame the longest that a game accepts, so that a wait takes fewer of them. */
  async hurry(isHurried = true) {
    await this.page.evaluate((on) => document.documentElement.toggleAttribute('data-hurried', on), isHurried);
  }

  /** Where a world point is on the page, by the matrix that the canvas publishes as `data-world-to-css`. */
  locate(at: Point): Promise<Point> {
    return this.page.locator('canvas[data-world-to-css]').evaluate((canvas, point) => {
      const { x, y } = new DOMMatrix(canvas.dataset.worldToCss).transformPoint(point);
      const box = canvas.getBoundingClientRect();
      return { x: box.x + x, y: box.y + y };
    }, at);
  }

  async tap(at: Point) {
    await this.tapPage(await this.locate(at));
  }

  /** A tap of its own: in the place of the last one, it waits until it would not be a double click. */
  async tapPage({ x, y }: Point) {
    const { lastTap, page } = this;
    if (Math.hypot(x - lastTap.x, y - lastTap.y) < 20)
      await page.waitForTimeout(Math.max(0, lastTap.time + 400 - Date.now()));
    await (this.touch ? page.touchscreen.tap(x, y) : page.mouse.click(x, y));
    this.lastTap = { x, y, time: Date.now() };
  }

  /** Puts fingers down one by one on the first page points, moves them through the rest, and lifts them. */
  async fingers(first: Point[], ...rest: Point[][]) {
    const session = await this.page.context().newCDPSession(this.page);
    const send = (type, points: Point[]) =>
      session.send('Input.dispatchTouchEvent', {
        type,
        touchPoints: points.map((at, id) => ({ ...at, id })),
      });
    for (let count = 1; count <= first.length; count++) await send('touchStart', first.slice(0, count));
    for (const points of rest) await send('touchMove', points);
    await send('touchEnd', []);
  }

  async drag(from: Point, to: Point) {
    const [start, end] = [await this.locate(from), await this.locate(to)];
    await this.hold([start, { x: (start.x + end.x) / 2, y: (start.y + end.y) / 2 }, end]);
  }

  /** Presses at the first page point, moves through the rest, and lets go once `meanwhile` has finished. */
  async hold([first, ...rest]: Point[], meanwhile?: () => Promise<unknown>) {
    if (this.touch) {
      const session = await this.page.context().newCDPSession(this.page);
      await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [first] });
      for (const at of rest)
        await session.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: [at] });
      await meanwhile?.();
      await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    } else {
      await this.page.mouse.move(first.x, first.y);
      await this.page.mouse.down();
      for (const { x, y } of rest) await this.page.mouse.move(x, y);
      await meanwhile?.();
      await this.page.mouse.up();
    }
  }

  score(name: string): Promise<string> {
    return this.page.locator(`[data-score="${name}"]`).innerText();
  }

  status(): Promise<string> {
    return this.page.getByRole('status').innerText();
  }

  /** `'playing'`, `'won'` or `'lost'`. */
  outcome(): Promise<string | null> {
    return this.page.locator('body').getAttribute('data-outcome');
  }
}

/** `expect.poll` with time for a slow machine: `await eventually(() => game.score('Gold')).toBe('40')`. */
export function eventually<T>(read: () => Promise<T>) {
  return expect.poll(read, { timeout: 60_000 });
}

/**
 * Builds and serves a game for one test file, and returns a function that opens it.
 * A test fails if its page logged an error, is wider than the screen, or has a control that is too small for a finger.
 */
export function useGame(name: string): (screen: Screen, suffix?: string) => Promise<GamePage> {
  let site: Site;
  let browser: Browser;
  const opened: GamePage[] = [];
  beforeAll(async () => {
    site = await servePages(`games/${name}`);
    browser = await launchBrowser();
  });
  afterEach(async () => {
    for (const { page, errors } of opened.splice(0)) {
      const width = await page.evaluate(() => document.documentElement.scrollWidth);
      const small = await page.evaluate(smallControls);
      await page.close();
      expect(small).toEqual([]);
      expect(errors).toEqual([]);
      expect(width).toBeLessThanOrEqual(page.viewportSize()!.width);
    }
  });
  afterAll(async () => {
    await browser?.close();
    await site?.close();
  });
  return async (screen, suffix = '') => {
    const game = await GamePage.open(browser, `${site.url}games/${name}/${suffix}`, screen);
    opened.push(game);
    return game;
  };
}
