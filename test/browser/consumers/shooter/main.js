import { createStage, repeat, sequence, tween } from 'spritethread';

async function launchFleet(renderer) {
  const stage = await createStage(document.body, { width: 640, height: 480, background: '#000', renderer });
  const atlas = await stage.loadAtlas('/corpus/kenney-xml/space-shooter-redux/sheet.xml');
  const kinds = atlas.names.filter((name) => /^(playerShip\d_[a-z]+|enemy\w+)\.png$/.test(name));
  const ships = Array.from({ length: 1000 }, (_, i) => {
    const [x, y] = [(i % 40) * 14, 100 + Math.floor(i / 40) * 15];
    const ship = stage.add({ image: atlas.frame(kinds[i % kinds.length]), x, y, scaleX: 0.2, scaleY: 0.2 });
    ship.run(repeat(sequence(tween({ x: x + 70 }, 3000 + i), tween({ x }, 3000 + i))));
    return ship;
  });
  return { stage, atlas, ships };
}

window.fleet = launchFleet(new URLSearchParams(location.search).get('renderer'));
