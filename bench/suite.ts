/** One figure that is held against a target, or just reported. */
export interface Figure {
  readonly name: string;
  /** What was measured, with its unit, such as "156x". */
  readonly measured: string;
  /** Such as "at least 120x". */
  readonly target?: string;
  readonly met?: boolean;
}

export interface Table {
  readonly caption: string;
  readonly header: readonly string[];
  readonly rows: readonly (readonly string[])[];
}

export interface Report {
  readonly figures: readonly Figure[];
  readonly tables?: readonly Table[];
}

/** What each module in `suites/` exports by default. */
export interface Suite {
  readonly title: string;
  /** How the figures are measured, in Markdown. It is printed with them. */
  readonly method: string;
  run(): Report | Promise<Report>;
}

/** A number to three significant digits, for reports. */
export function rounded(value: number): string {
  return value.toLocaleString('en-US', { maximumSignificantDigits: 3 });
}

export function atLeast(name: string, value: number, target: number, unit = 'x'): Figure {
  return { name, measured: rounded(value) + unit, target: `at least ${target}${unit}`, met: value >= target };
}

export function atMost(name: string, value: number, target: number, unit = 'x'): Figure {
  return { name, measured: rounded(value) + unit, target: `at most ${target}${unit}`, met: value <= target };
}
