//! Recognising a shader in another language, once it has failed as WGSL.

use std::sync::Arc;

use framewright_source::{Diagnostic, SourceFile, Span, display_path};

use super::{Token, TokenKind, token};
use crate::compose::blank_comments;

/// Words that start a declaration in each language. Those that several share come last.
const LANGUAGES: [(&str, &[&str]); 3] = [
    ("Metal", &["namespace", "kernel"]),
    ("HLSL", &["cbuffer", "Texture2D", "float2", "float3", "float4", "float4x4", "half3", "half4"]),
    ("GLSL", &["precision", "uniform", "varying", "void", "float", "vec2", "vec3", "vec4", "mat4"]),
];
const WGSL: [&str; 3] = ["fn", "var", "let"];

/// Replaces `error` if it only follows from the file's not being WGSL.
pub fn name_the_language(file: &Arc<SourceFile>, error: Diagnostic) -> Diagnostic {
    let text = blank_comments(&file.text);
    let tokens = token::lines(&text).concat();
    let word = |token: &Token| &text[token.range()];
    let first = |is_sign: &dyn Fn(&Token, &Token) -> bool| {
        let pair = tokens.windows(2).find(|pair| is_sign(&pair[0], &pair[1]))?;
        Some(Span::new(file, pair[0].start..pair[1].end))
    };
    let by_directive = first(&|hash, name| hash.is('#') && word(name) == "version");
    let by_declaration = LANGUAGES.iter().find_map(|(language, types)| {
        let span = first(&|kind, name| types.contains(&word(kind)) && name.kind == TokenKind::Word);
        Some((*language, span?))
    });
    let has_wgsl = tokens.iter().any(|token| WGSL.contains(&word(token)));
    let sign = by_directive.map(|span| ("GLSL", span)).or(by_declaration.filter(|_| !has_wgsl));
    sign.map_or(error, |(language, span)| {
        let name = display_path(&file.path);
        Diagnostic::error(format!("`{name}` is written in {language}, and shaders must be WGSL"))
            .label(&span, format!("this is {language}"))
            .hint("translate it to WGSL")
    })
}
