import { crc32, deflateSync } from 'node:zlib';

/** A PNG whose pixels `colorAt` gives as red, green and blue. */
export function png(width, height, colorAt) {
  const number = (value) => Buffer.from([24, 16, 8, 0].map((shift) => value >>> shift));
  const chunk = (type, ...parts) => {
    const body = Buffer.concat([Buffer.from(type), ...parts]);
    return Buffer.concat([number(body.length - 4), body, number(crc32(body))]);
  };
  const rows = Array.from({ length: height }, (_, y) => [
    0,
    ...Array.from({ length: width }, (_, x) => colorAt(x, y)),
  ]);
  return Buffer.concat([
    Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
    chunk('IHDR', number(width), number(height), Buffer.from([8, 2, 0, 0, 0])),
    chunk('IDAT', deflateSync(Buffer.from(rows.flat(2)))),
    chunk('IEND'),
  ]);
}

export const [GRASS, ROCK, POND, SAND, WOOD] = [
  [0, 160, 0],
  [90, 90, 90],
  [0, 0, 200],
  [220, 200, 0],
  [120, 60, 0],
];
const MAGENTA = [255, 0, 255];
const FLIPPED = 2 ** 31;

/** Grass, rock, and a shore with the pond on its left. Magenta lies between them, and stands for no pixel. */
function sheetColor(x, y) {
  const [tile, across] = [Math.floor((x - 1) / 10), (x - 1) % 10];
  if (y === 0 || y === 9 || x === 0 || across > 7) return MAGENTA;
  return [GRASS, ROCK, across < 4 ? POND : SAND][tile];
}

/** A game's folder. Its maps are 5 by 3, and nothing marks their walls. */
export const GAME = {
  'maps/meadow.tmx': `<map width="5" height="3" tilewidth="8" tileheight="8">
    <tileset firstgid="1" source="../ground/tiles.tsx"/>
    <tileset firstgid="10" source="../props/tiles.tsx"/>
    <layer name="Ground"><data encoding="csv">1,1,2,1,1, 1,1,2,1,1, 3,${3 + FLIPPED},1,1,1</data></layer>
    <layer name="Props"><data encoding="csv">0,0,0,10,0, 0,0,0,0,0, 0,0,0,0,0</data></layer>
    <objectgroup name="Places">
      <object name="start" x="4" y="4"><point/></object><object name="goal" x="36" y="12"><point/></object>
    </objectgroup></map>`,
  'maps/plain.csv': '1,0,0,0,0\n0,0,0,0,0\n0,0,0,0,0\n',
  'ground/tiles.tsx':
    '<tileset tilewidth="8" tileheight="8" margin="1" spacing="2"><image source="sheet.png"/></tileset>',
  'ground/sheet.png': png(30, 10, sheetColor),
  'props/tiles.tsx':
    '<tileset tilewidth="8" tileheight="8"><tile id="0"><image source="fence.png" trans="ff00ff"/></tile></tileset>',
  'props/fence.png': png(8, 8, (x) => (x < 4 ? WOOD : MAGENTA)),
  'package.json': '{ "name": "game" }',
  'README.txt': 'A game.',
  'node_modules/other/map.tmx': '<map/>',
};
