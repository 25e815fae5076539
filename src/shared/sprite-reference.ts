/** A sprite of either thread, or what `JSON.stringify` makes of one. */
export type SpriteReference =
  { readonly destroyed: boolean } | { readonly $sprite: number; readonly $stage: number };
