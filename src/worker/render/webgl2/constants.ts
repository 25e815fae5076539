/** WebGL's constants, which the build inlines: smaller and quicker than reading them from the context. */
export const enum GL {
  ARRAY_BUFFER = 0x8892,
  BLEND = 0x0be2,
  CLAMP_TO_EDGE = 0x812f,
  COLOR_ATTACHMENT0 = 0x8ce0,
  COLOR_BUFFER_BIT = 0x4000,
  COMPLETION_STATUS_KHR = 0x91b1,
  DST_COLOR = 0x0306,
  DYNAMIC_DRAW = 0x88e8,
  FIRST_VERTEX_CONVENTION_WEBGL = 0x8e4d,
  FLOAT = 0x1406,
  FRAGMENT_SHADER = 0x8b30,
  FRAMEBUFFER = 0x8d40,
  FUNC_ADD = 0x8006,
  FUNC_REVERSE_SUBTRACT = 0x800b,
  INT = 0x1404,
  LINEAR = 0x2601,
  LINK_STATUS = 0x8b82,
  MAX_COMBINED_TEXTURE_IMAGE_UNITS = 0x8b4d,
  MAX_TEXTURE_IMAGE_UNITS = 0x8872,
  MAX_TEXTURE_SIZE = 0x0d33,
  NEAREST = 0x2600,
  ONE = 0x0001,
  ONE_MINUS_DST_ALPHA = 0x0305,
  ONE_MINUS_SRC_ALPHA = 0x0303,
  ONE_MINUS_SRC_COLOR = 0x0301,
  RGBA = 0x1908,
  RGBA32F = 0x8814,
  STATIC_DRAW = 0x88e4,
  TEXTURE0 = 0x84c0,
  TEXTURE_2D = 0x0de1,
  TEXTURE_MAG_FILTER = 0x2800,
  TEXTURE_MIN_FILTER = 0x2801,
  TEXTURE_WRAP_S = 0x2802,
  TEXTURE_WRAP_T = 0x2803,
  TRIANGLE_STRIP = 0x0005,
  UNPACK_PREMULTIPLY_ALPHA_WEBGL = 0x9241,
  UNSIGNED_BYTE = 0x1401,
  VERTEX_SHADER = 0x8b31,
}

/** The texture units. */
export const enum Unit {
  Clips,
  Regions,
  /** For a table of an entry handler's own. */
  EntryTable,
  /** No shader reads it, so that an upload disturbs nothing. */
  Upload,
  /** The units from here on hold a call's textures. */
  FirstImage,
}

/** WebGL2 promises 16 units to a fragment shader, and ours reads the clips too. */
export const MOST_IMAGES = 15;
