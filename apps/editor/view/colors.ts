/**
 * The colours drawn over a level. Pairs that must be told apart are blue against orange, or differ in lightness,
 * and each also differs in shape.
 */
export const COLORS = {
  path: '#1650c8',
  start: '#1650c8',
  end: '#d9480f',
  open: '#f5a300',
  ring: '#d98200',
  closed: '#7a5af0',
  text: '#1c2333',
  link: '#8b2fa8',
  agent: '#00796b',
  stuck: '#b3261e',
  mesh: '#0b7285',
} as const;

/** From near to far: the viridis scale's order of hues, which also reads as light to dark. */
export const DISTANCE_COLORS = [
  '#fde45a',
  '#c9e04a',
  '#90d655',
  '#5cc66c',
  '#35b27f',
  '#259c8a',
  '#26868d',
  '#2e708e',
  '#38598c',
  '#424085',
  '#472672',
  '#440f5a',
];

/** The hues of Okabe and Ito. */
export const REGION_COLORS = ['#0072b2', '#e69f00', '#009e73', '#cc79a7', '#56b4e9', '#d55e00', '#f0e442'];
