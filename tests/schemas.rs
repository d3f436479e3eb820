//! The JSON Schemas, which editors show as help.

use serde_json::Value;

use crate::support::Project;

/// Every key that `schema` declares at any depth, by its path, with its declaration.
fn keys<'a>(schema: &'a Value, path: &str) -> Vec<(String, &'a Value)> {
    let own = schema["properties"].as_object().into_iter().flatten();
    let mut found: Vec<_> = own.map(|(name, key)| (format!("{path}/{name}"), key)).collect();
    for (name, inner) in schema.as_object().into_iter().flatten() {
        found.extend(keys(inner, &format!("{path}/{name}")));
    }
    found.extend(schema.as_array().into_iter().flatten().flat_map(|inner| keys(inner, path)));
    found
}

#[test]
fn both_schemas_describe_every_key() {
    for (language, nested) in [("pipeline", "/slope_bias"), ("scene", "/pixels_per_unit")] {
        let schema = Project::empty().json(&format!("schema {language}"));
        let keys = keys(&schema, "");
        assert!(keys.iter().any(|(path, _)| path.ends_with(nested)), "{language} lacks {nested}");
        let bare =
            keys.iter().filter(|(_, key)| key["description"].as_str().is_none_or(str::is_empty));
        let bare: Vec<_> = bare.map(|(path, _)| path).collect();
        assert!(bare.is_empty(), "these keys of a {language} need a doc comment: {bare:#?}");
    }
}
