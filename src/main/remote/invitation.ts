import { invalid, SpriteThreadError } from '../../shared/errors.js';
import type { Invitation } from '../../shared/remote.js';
import { buildVersion } from '../../shared/version.js';

/** The invitation was sent with the port, but a browser may hold it back while the page is blocked. */
const PATIENCE = 20_000;

const badPort = (problem: string): SpriteThreadError =>
  new SpriteThreadError(
    'invalid-value',
    `This port ${problem}. Call stage.connect() once for each attach().`,
  );

/** Moves the port into a new object, so that the caller's can be neither attached nor passed on again. */
export function takePort(port: MessagePort): MessagePort {
  if (!(port instanceof MessagePort))
    invalid('What attach takes', 'the MessagePort that stage.connect() gave', port);
  try {
    return structuredClone(port, { transfer: [port] });
  } catch {
    throw badPort('has been attached, passed on or closed already');
  }
}

export function readInvitation(port: MessagePort): Promise<Invitation<MessagePort>> {
  let timer: number;
  return new Promise<Invitation<MessagePort>>((resolve, reject) => {
    const refuse = (error = badPort('was closed, or is not from stage.connect()')): void => {
      port.close();
      reject(error);
    };
    timer = setTimeout(refuse, PATIENCE);
    port.onmessage = ({ data }) => {
      const version = data?.spritethread;
      if (version === buildVersion()) resolve(data);
      else refuse(typeof version === 'string' ? otherBuild(version) : undefined);
    };
  }).finally(() => clearTimeout(timer));
}

function otherBuild(page: string): SpriteThreadError {
  return new SpriteThreadError(
    'worker-failed',
    `The page's spritethread is ${page}, but this thread's is ${buildVersion()}. Build both from the same package.`,
  );
}
