import { attach } from 'spritethread/remote';

self.onmessage = async ({ ports: [port] }) => {
  const { stage, shared } = await attach(port);
  const dots = stage.addCollection({ key: ({ id }) => id, props: ({ x }) => ({ image: shared.image, x }) });
  dots.sync([{ id: 'a', x: 20 }]);
  await stage.close();
};
