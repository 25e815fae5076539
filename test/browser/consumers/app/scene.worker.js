import { Sprite, serve } from 'spritethread/worker';
import 'spritethread/worker/all';

// As in Safari, so that the page must fetch the GIF decoder, wherever the bundler has put it.
delete self.ImageDecoder;

class Carrier extends Sprite {
  launch(count) {
    for (let i = 0; i < count; i++) this.add(new Sprite({ y: 20 * i }));
    return count;
  }
}

serve({ Carrier });
