// With a port it keeps the rows itself. Without one it posts them to the page.
import { attach } from '/dist/remote.js';
import { addRows, INTERVAL, rowsAt } from './live-rows.js';

self.onmessage = async ({ ports: [port] }) => {
  let send = (rows) => postMessage(rows);
  if (port) {
    const { stage } = await attach(port);
    const collection = addRows(stage);
    send = (rows) => collection.sync(rows);
    await stage.flush();
  }
  setInterval(() => send(rowsAt(performance.now())), INTERVAL);
  postMessage([]);
};
