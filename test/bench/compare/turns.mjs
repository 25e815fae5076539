/**
 * Runs tasks side by side, but only one at a time. Each is given a `giveWay()`, which lets the next one
 * go on and resolves when the turn has come round again. Gives their results.
 */
export function takeTurns(tasks) {
  const waiting = [];
  const wait = () => new Promise((resolve) => waiting.push(resolve));
  const wakeNext = () => waiting.shift()?.();
  function giveWay() {
    const turn = wait();
    wakeNext();
    return turn;
  }
  const running = tasks.map((task) =>
    wait()
      .then(() => task(giveWay))
      .finally(wakeNext),
  );
  wakeNext();
  return Promise.all(running);
}
