import { checkIsObject } from './checks.js';
import { type Color, isColor } from './color.js';
import { invalid, unknown } from './errors.js';

/** The options that a running stage can change. Null brings the default back. */
export interface StageSettings {
  background?: Color | null | undefined;
  /** Describes the picture to assistive technology. */
  label?: string | null | undefined;
}

/** `names` are the settings that the caller's thread has. */
export function checkSettings(settings: StageSettings, ...names: (keyof StageSettings)[]): void {
  checkIsObject('What a stage is set to', settings);
  for (const name of Object.keys(settings) as typeof names)
    if (!names.includes(name)) unknown('invalid-value', 'stage.set', 'setting', name, names);
  const { background, label } = settings;
  if (!isColor(background ?? 0)) invalid('background', 'a CSS colour', background);
  if (typeof (label ?? '') !== 'string') invalid('label', 'a string', label);
}
