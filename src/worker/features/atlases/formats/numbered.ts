/** The stem and number of a name such as "walk_02.png", "walk (2)" or "walk/2". */
export function splitNumber(name: string): [stem: string, number: number] | null {
  const parts = /^(.*\D)?(\d+)\)?(\.[a-z]\w*)?$/is.exec(name);
  return parts && [/^.*[^\s_.:/(#-]/s.exec(parts[1] ?? '')?.[0] ?? '', Number(parts[2])];
}

/** The positions of numbered names, by stem, in natural order. */
export function groupNumbered(names: string[]): [string, number[]][] {
  const groups = new Map<string, number[]>();
  const numbers = names.map((name, at) => {
    const parts = splitNumber(name);
    if (parts && !groups.get(parts[0])?.push(at)) groups.set(parts[0], [at]);
    return parts?.[1] ?? 0;
  });
  for (const group of groups.values()) group.sort((a, b) => numbers[a] - numbers[b]);
  return [...groups];
}
