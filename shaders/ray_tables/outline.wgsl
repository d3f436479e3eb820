// A trait beside the library's, for a hull that is turned inside out to draw a line around a model.
// It would keep all light from the model, so only the camera's rays meet it.
const OUTLINE: u32 = 0x10000u;
