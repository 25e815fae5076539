// ARIA's roles, by what the mirror does for them.

const setOf = (names: string): ReadonlySet<string | undefined> => new Set(names.split(' '));

/** They take the focus, and are named by the text inside them. */
export const CONTROLS = setOf(
  'button checkbox columnheader combobox gridcell link menuitem menuitemcheckbox menuitemradio option radio rowheader scrollbar searchbox slider spinbutton switch tab textbox treeitem',
);

/** The controls inside one of these are one Tab stop. */
export const COMPOSITES = setOf('grid listbox menu menubar radiogroup tablist toolbar tree treegrid');

/** Their content is read, where another's name would be. */
export const TEXTUAL = setOf(
  'alert blockquote caption cell code definition deletion emphasis generic heading insertion listitem log marquee none note paragraph presentation status strong subscript superscript term time timer tooltip',
);

/** Live regions, with or without `live`. */
export const LIVE = setOf('alert log status');

export const ADJUSTABLE = setOf('scrollbar slider spinbutton');

/** They must say whether they are checked. */
export const CHECKABLE = setOf('checkbox menuitemcheckbox menuitemradio radio switch');

/** Arrow keys go on from the last of these to the first. */
export const CIRCULAR = setOf('menuitem menuitemcheckbox menuitemradio radio tab');

/** They can say which of how many they are. */
export const COUNTED = setOf(
  'article listitem menuitem menuitemcheckbox menuitemradio option radio tab treeitem',
);

const OTHERS = setOf(
  'alertdialog application article banner complementary contentinfo dialog document feed figure form graphics-document graphics-object graphics-symbol group image img list main math meter navigation progressbar region row rowgroup search separator table tabpanel',
);

export const ROLES = [...CONTROLS, ...COMPOSITES, ...TEXTUAL, ...OTHERS] as readonly string[];
