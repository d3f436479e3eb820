// Kinds of line, in rising priority.

const NONE: u32 = 0u;
const CREASE: u32 = 1u;
const MATERIAL: u32 = 2u;
const DEPTH: u32 = 3u;
const OBJECT: u32 = 4u;
