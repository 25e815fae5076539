import { byId } from './dom.js';
import { hog } from './time.js';

const nextFrame = (): Promise<number> => new Promise(requestAnimationFrame);

/** The button that blocks the page, and its stud, which the page's script turns so that it stops too. */
export function offerBlocking(): void {
  const stud = byId('stud');
  requestAnimationFrame(function turn(time) {
    stud.style.rotate = `${time / 400}rad`;
    requestAnimationFrame(turn);
  });

  let freeSince = 0;
  const { classList } = document.body;
  byId('block').onclick = async ({ timeStamp }) => {
    // Clicks made during a block arrive after it, and would each start another.
    if (timeStamp < freeSince) return;
    freeSince = Infinity;
    classList.add('blocked');
    // The page has to show that it is blocked before it is.
    await nextFrame();
    await nextFrame();
    hog(2000);
    classList.remove('blocked');
    freeSince = performance.now();
  };
}
