import { animationsOf } from '../../../src/worker/features/atlases/formats/animations.js';
import { parseSheet } from '../../../src/worker/features/atlases/formats/detect.js';

/** One small sheet in each format, each with a rotated and a trimmed frame where the format has them. */
export const SAMPLES = {
  sparrow: `<?xml version="1.0" encoding="UTF-8"?>
<TextureAtlas imagePath="sheet.png">
  <SubTexture name="walk10" x="1" y="2" width="30" height="40" pivotX="15" pivotY="10"/>
  <SubTexture name="walk2" x="40" y="2" width="20" height="10" rotated="true" frameX="-3" frameY="-4" frameWidth="30" frameHeight="40"/>
  <SubTexture name="héros ♥" x="0" y="50" width="5" height="6"/>
</TextureAtlas>`,
  texturePacker: `{"frames": {
  "b.png": {"frame": {"x": 1, "y": 2, "w": 10, "h": 20}, "rotated": true, "trimmed": true,
    "spriteSourceSize": {"x": 3, "y": 4, "w": 10, "h": 20}, "sourceSize": {"w": 30, "h": 40}, "pivot": {"x": 0.5, "y": 1}},
  "héros ♥": {"frame": {"x": 30, "y": 0, "w": 5, "h": 6}}
 },
 "animations": {"both": ["héros ♥", "b.png", "b.png"]},
 "meta": {"image": "sheet.png", "scale": "0.5", "related_multi_packs": ["more.json"]}}`,
  aseprite: `{"frames": {
  "10": {"frame": {"x": 0, "y": 0, "w": 8, "h": 8}, "duration": 100},
  "2": {"frame": {"x": 8, "y": 0, "w": 8, "h": 8}, "duration": 200},
  "1": {"frame": {"x": 16, "y": 0, "w": 8, "h": 8}, "duration": 300}
 },
 "meta": {"image": "sheet.png", "frameTags": [{"name": "héros ♥", "from": 0, "to": 2, "direction": "pingpong", "repeat": "2"}]}}`,
  spritemap: `{"ATLAS": {"SPRITES": [
  {"SPRITE": {"name": "0000", "x": 1, "y": 2, "w": 20, "h": 10, "rotated": true}},
  {"SPRITE": {"name": "héros ♥", "x": 30, "y": 0, "w": 5, "h": 6, "rotated": false}}
 ]},
 "meta": {"app": "Adobe Animate", "image": "spritemap1.png", "size": {"w": 64, "h": 32}, "resolution": "2"}}`,
  cocos: `<?xml version="1.0" encoding="UTF-8"?>
<plist version="1.0"><dict>
  <key>frames</key>
  <dict>
    <key>héros ♥</key>
    <dict>
      <key>aliases</key><array><string>a &amp; b</string></array>
      <key>anchor</key><string>{0.5,0.25}</string>
      <key>spriteOffset</key><string>{-7,6}</string>
      <key>spriteSize</key><string>{10,20}</string>
      <key>spriteSourceSize</key><string>{30,40}</string>
      <key>textureRect</key><string>{{1,2},{10,20}}</string>
      <key>textureRotated</key><true/>
    </dict>
  </dict>
  <key>metadata</key>
  <dict><key>format</key><integer>3</integer><key>textureFileName</key><string>sheet.png</string></dict>
</dict></plist>`,
  libgdxOld: `
one.png
size: 64, 64
format: RGBA8888
héros ♥
  rotate: true
  xy: 1, 2
  size: 10, 20
  orig: 30, 40
  offset: 3, 4
  index: 1

two.png
format: RGBA8888
pma: true
héros ♥
  rotate: false
  xy: 5, 6
  size: 7, 8
  orig: 7, 8
  offset: 0, 0
  index: 0
`,
  libgdxNew: `one.png
size:64,64
héros ♥
index:1
bounds:1,2,10,20
offsets:3,4,30,40
rotate:90

two.png
pma:true
héros ♥
bounds:5,6,7,8
index:0
`,
};

export function read(file) {
  const sheet = parseSheet(typeof file === 'string' ? Buffer.from(file) : file, 'art.file');
  const cells = sheet.pages.flatMap((page) => page.cells);
  return { ...sheet, cells, animations: new Map(animationsOf(sheet, 'art.file')) };
}

export function errorOf(attempt) {
  try {
    attempt();
  } catch (error) {
    return error;
  }
  return undefined;
}

/** Whole numbers below a limit, the same for the same seed. */
export function seeded(seed) {
  return (limit) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return Math.floor((seed / 2 ** 32) * limit);
  };
}

const SPLICES = [
  'null',
  '-1',
  '1e999',
  '99999999',
  '[]',
  '{}',
  '"',
  "'",
  '<',
  '>',
  ':',
  ',',
  '\n',
  '\\',
  '/*',
  '<!--',
  '&#x110000;',
  '__proto__',
  'true',
];

/** Cuts, flips, repeats and splices a few places in a file. */
export function mutate(original, random) {
  let bytes = Buffer.from(original);
  for (let changes = 1 + random(3); changes > 0; changes--) {
    const from = random(bytes.length);
    const to = from + random(12);
    const splice = SPLICES[random(SPLICES.length)];
    const around = (middle, end) =>
      Buffer.concat([bytes.subarray(0, from), Buffer.from(middle), bytes.subarray(end)]);
    const swapValue = () => {
      let skipped = random(40);
      const text = bytes.toString('latin1');
      return Buffer.from(
        text.replace(/\{[^{}]*\}|"[^"]*"|\d+/g, (value) => (skipped-- ? value : splice)),
        'latin1',
      );
    };
    bytes = [
      () => bytes.subarray(0, from),
      () => around([random(256)], from + 1),
      () => around([], to),
      () => around(bytes.subarray(from, to), from),
      () => around(splice, to),
      swapValue,
    ][random(6)]();
  }
  return bytes;
}
