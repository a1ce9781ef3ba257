// The extensions that `#extension` knows.

export type Extension = `GL_${string}`;
