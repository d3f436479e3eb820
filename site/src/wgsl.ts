// Highlighting for WGSL, with the directives of its preprocessor.

import { StreamLanguage, type StringStream } from "@codemirror/language";
import { clike } from "@codemirror/legacy-modes/mode/clike";

const words = (list: string): Record<string, boolean> => Object.fromEntries(list.split(" ").map((word) => [word, true]));
const TYPE = /^(bool|[fiu]32|f16|vec[234][fhiu]?|mat[234]x[234][fh]?|array|atomic|ptr|sampler\w*|texture_\w+)$/;

function directive(stream: StringStream): string {
  stream.eatWhile(/\w/);
  return "meta";
}

export const wgsl = StreamLanguage.define(
  clike({
    name: "wgsl",
    keywords: words(
      "alias break case const const_assert continue continuing default diagnostic discard else enable " +
        "fn for if let loop override requires return struct switch var while",
    ),
    blockKeywords: words("case continuing default else for if loop struct switch while"),
    atoms: words("true false"),
    types: (word: string) => TYPE.test(word),
    hooks: { "#": directive, "@": directive },
  }),
);
