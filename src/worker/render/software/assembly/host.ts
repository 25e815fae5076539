/** Asks for `storePicture` if the region's pixels are missing or stale. This may composite another surface. */
export declare function prepare(region: u32): void;

/** Tells of a rectangle of the surface that has its new pixels. */
export declare function present(x: i32, y: i32, width: i32, height: i32): void;
