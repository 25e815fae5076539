import { Sprite, serve } from 'spritethread/worker';
import 'spritethread/worker/lines';
import { LINK, Network, NODE_SIZE } from '../page/network.js';
import { stubbed, stubDraws } from '../page/stub-draws.js';
import { loadFrames } from './spritethread-stage.js';

if (self.name === 'stub-draws') stubDraws();

class Graph extends Sprite {
  network = null;
  nodes = [];

  async fill(scene) {
    const [image] = await loadFrames(this.stage, scene.art);
    const network = new Network(scene);
    const [links, nodes] = [this.add({}), this.add({})];
    const look = { image, width: NODE_SIZE, height: NODE_SIZE, anchorX: 0.5, anchorY: 0.5 };
    this.nodes = Array.from({ length: network.nodeCount }, () => nodes.add(look));
    for (const { from, to } of network.links) {
      const line = { points: [this.nodes[from], this.nodes[to]] };
      links.add({ line, stroke: LINK.color, strokeWidth: LINK.width, alpha: LINK.alpha });
    }
    this.network = network;
  }

  action() {
    const { network, nodes } = this;
    network?.move();
    for (let i = 0; i < nodes.length; i++) {
      nodes[i].x = network.x[i];
      nodes[i].y = network.y[i];
    }
  }

  vertices() {
    return stubbed.vertices;
  }
}

serve({ Graph });
