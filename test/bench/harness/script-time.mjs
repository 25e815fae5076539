import { interleave } from './statistics.mjs';

/** Script time a frame for each subject, in interleaved rounds after a warm-up. */
export async function scriptTimes(bench, subjects, steps) {
  for (const subject of subjects) await subject.scriptTime((bench.quick ? 2 : 3) * steps);
  return interleave(subjects, bench.rounds, (subject) => subject.scriptTime(steps));
}

/** With draw calls stubbed there is no screenshot to check, so this checks what the calls were asked for. */
export async function expectQuads(subjects, count) {
  for (const subject of subjects) {
    const { vertices } = await subject.driver('steps', 1);
    if (!(vertices >= 4 * count))
      throw new Error(`${subject.name} drew ${vertices} vertices for ${count} sprites`);
  }
}
