/** Asks for `storeImage` if the region's pixels are missing or stale. This may composite another surface. */
export declare function prepare(region: u32): void;

/** Hands over a rectangle of the surface's pixels, whose first row belongs at `bandTop` on the canvas. */
export declare function present(bandTop: i32, x: i32, y: i32, width: i32, height: i32): void;
