import { Sprite, serve } from 'spritethread/worker';
import 'spritethread/worker/billboards';
import { stubbed, stubDraws } from '../page/stub-draws.js';

stubDraws();

class Probe extends Sprite {
  vertices() {
    return stubbed.vertices;
  }
}

serve({ Probe });
