import { expose } from 'comlink';

let sprites = [];
expose({
  populate(count) {
    sprites = Array.from({ length: count }, () => ({ x: 0, y: 0 }));
  },
  set(index, props) {
    Object.assign(sprites[index], props);
  },
});
