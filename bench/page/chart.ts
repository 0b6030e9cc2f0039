import type { Expectation } from './overview.js';

const [WIDTH, LEFT, DECADE, TOP, PITCH] = [670, 236, 80, 66, 30];
const AXIS = ['0.001', '0.01', '0.1', '1', '10', '100'];
const FRAME = 1000 / 60;

/** Each series has a shape as well as a colour, drawn round the origin. */
const MARKS = {
  prepared: '<circle r="5" fill="#fff" stroke="#0072b2" stroke-width="2"/>',
  ours: '<circle r="6" fill="#0072b2"/>',
  theirs: '<rect x="-5" y="-5" width="10" height="10" fill="#d55e00"/>',
};

function xOf(milliseconds: number): number {
  return Math.round(LEFT + DECADE * (Math.log10(milliseconds) + 3));
}

function mark(series: keyof typeof MARKS, x: number, y: number): string {
  return `<g transform="translate(${x} ${y})">${MARKS[series]}</g>`;
}

function text(words: string, x: number, y: number, anchor: 'start' | 'middle' | 'end'): string {
  return `<text x="${x}" y="${y + 5}" text-anchor="${anchor}">${words}</text>`;
}

function drawRow({ map, ours, prepared, theirs }: Expectation, index: number): string {
  const y = TOP + (index + 0.5) * PITCH;
  return [
    text(map, LEFT - 8, y, 'end'),
    `<path d="M${xOf(prepared ?? ours)} ${y}H${xOf(theirs)}" stroke="#b8c0c8" stroke-width="2"/>`,
    mark('theirs', xOf(theirs), y),
    prepared === undefined ? '' : mark('prepared', xOf(prepared), y),
    mark('ours', xOf(ours), y),
  ].join('');
}

/** A dot for each time, on a logarithmic axis, with a line at the length of a frame. */
export function drawChart(rows: readonly Expectation[]): string {
  const bottom = TOP + rows.length * PITCH;
  const legend = [
    ['prepared', 'After prepare()', LEFT],
    ['ours', 'Pathwright', LEFT + 145],
    ['theirs', 'Another library', LEFT + 265],
  ] as const;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${bottom + 56}" font-family="Arial, Helvetica, sans-serif" font-size="14" fill="#222">`,
    '<title>The time of one path on each kind of map</title><rect width="100%" height="100%" rx="8" fill="#fff"/>',
    ...legend.map(([series, name, x]) => mark(series, x + 6, 20) + text(name, x + 18, 20, 'start')),
    ...AXIS.map((label) => {
      const x = xOf(Number(label));
      return `<path d="M${x} ${TOP}V${bottom}" stroke="#e3e6ea"/>${text(label, x, bottom + 13, 'middle')}`;
    }),
    `<path d="M${xOf(FRAME)} ${TOP - 6}V${bottom}" stroke="#555" stroke-dasharray="4 4"/>`,
    text('one frame at 60 fps', xOf(FRAME), TOP - 16, 'middle'),
    text(
      'Milliseconds for one path. Each line is ten times the last.',
      xOf(10 ** -0.5),
      bottom + 37,
      'middle',
    ),
    ...rows.map(drawRow),
    '</svg>\n',
  ].join('\n');
}
