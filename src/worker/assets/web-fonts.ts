/** `version` goes up when a font comes or goes: text laid out before then is out of date. */
export const webFonts = { version: 0 };
