//! Tiled's XML.

use framewright_source::Diagnostic;
use quick_xml::{
    Reader,
    events::{BytesStart, Event, attributes::Attributes},
};

use super::{Budget, Element};
use crate::art::text::{CUT_SHORT, Text};

pub(super) fn parse(text: &Text) -> Result<Element<'_>, Diagnostic> {
    let mut reader = Reader::from_str(text.all());
    let (mut open, mut budget) = (Vec::<Element>::new(), Budget::default());
    loop {
        let start = reader.buffer_position();
        let refusal = |why: quick_xml::Error| match why {
            quick_xml::Error::UnexpectedEof(_) => text.error_at(start, CUT_SHORT),
            _ => text.error_at(start, why.to_string()),
        };
        let event = reader.read_event().map_err(refusal)?;
        let place = text.all().get(start..reader.buffer_position()).unwrap_or_default();
        let closes = matches!(event, Event::Empty(_) | Event::End(_));
        if (closes || matches!(event, Event::Start(_))) && !place.ends_with('>') {
            return Err(text.error(place, CUT_SHORT));
        }
        match (event, open.last_mut()) {
            (Event::Start(tag) | Event::Empty(tag), _) => {
                let element = element(text, place, &tag, &open, &mut budget)?;
                open.push(element);
            }
            (Event::Text(content), Some(holder)) => {
                holder.append(content.unescape().map_err(refusal)?.trim());
            }
            (Event::CData(content), Some(holder)) => {
                holder.append(String::from_utf8_lossy(&content).trim());
            }
            (Event::Eof, Some(unclosed)) => {
                return Err(unclosed.error(format!("{CUT_SHORT}: this is never closed")));
            }
            (Event::Eof, None) => return Err(text.error_at_end(CUT_SHORT)),
            _ => {}
        }
        let Some(closed) = open.pop_if(|_| closes) else { continue };
        match open.last_mut() {
            None => return Ok(closed),
            Some(holder) if is_cell(closed.name, holder) => {
                holder.append(closed.get("gid").unwrap_or("0"));
                holder.append(",");
            }
            Some(holder) => holder.children.push(closed),
        }
    }
}

/// Old maps have an element for each cell. Those are not kept as elements, so they do not count.
fn is_cell(name: &str, holder: &Element) -> bool {
    name == "tile" && matches!(holder.name, "data" | "chunk")
}

/// `place` is the whole of `tag`, from `<` to `>`.
fn element<'a>(
    text: &'a Text,
    place: &'a str,
    tag: &BytesStart,
    open: &[Element],
    budget: &mut Budget,
) -> Result<Element<'a>, Diagnostic> {
    // The parser's own slices do not live as long as the text.
    let inside = place.get(1..1 + tag.len()).unwrap_or_default();
    let name = inside.get(..tag.name().as_ref().len()).unwrap_or_default();
    let mut element = Element::new(text, place, name);
    let mut apart = Budget::default();
    let budget =
        if open.last().is_some_and(|holder| is_cell(name, holder)) { &mut apart } else { budget };
    budget.spend(&element, open.len())?;
    for attribute in Attributes::new(inside, name.len()).with_checks(false) {
        let attribute =
            attribute.map_err(|_| element.error("expected attributes: name=\"value\""))?;
        let key = str::from_utf8(attribute.key.0).unwrap_or_default();
        let value = attribute.unescape_value().map_err(|why| text.error(key, why.to_string()))?;
        budget.spend(&element, open.len())?;
        element.attributes.push((key, value));
    }
    Ok(element)
}

impl Element<'_> {
    fn append(&mut self, content: &str) {
        self.content.to_mut().push_str(content);
    }
}
