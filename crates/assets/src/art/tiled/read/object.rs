//! The objects of a map, of a template, or of a tile's collision editor.

use std::rc::Rc;

use framewright_source::Diagnostic;
use glam::Vec2;

use super::{Element, Gid, Properties, Reader, Tilesets, properties};

/// The instances of a template share its text and its corners.
#[derive(Clone)]
pub(in crate::art::tiled) struct Object {
    pub id: u32,
    pub name: Rc<str>,
    pub class: Rc<str>,
    pub position: Vec2,
    /// For a tile object, zero stands for its tile's.
    pub size: Vec2,
    /// Degrees clockwise around its position.
    pub rotation: f32,
    pub opacity: f32,
    pub visible: bool,
    pub shape: Shape,
    /// A template's tile is numbered among the template's own tilesets.
    pub tile: Option<(Gid, Rc<Tilesets>)>,
    /// Its template's, then its own.
    pub properties: Vec<Rc<Properties>>,
}

#[derive(Clone)]
pub(in crate::art::tiled) enum Shape {
    Rectangle,
    Ellipse,
    Capsule,
    /// From the object's position.
    Polygon(Rc<[Vec2]>),
    Polyline(Rc<[Vec2]>),
    Point,
    Text,
}

impl Reader<'_> {
    /// Without `tilesets`, the objects get no tiles.
    pub(super) fn objects(
        &mut self,
        group: &Element,
        tilesets: Option<&Rc<Tilesets>>,
    ) -> Result<Vec<Object>, Diagnostic> {
        let objects = group.all("object").map(|object| {
            let template = object.get("template");
            let template = template.map(|name| self.template(object, name, tilesets.is_some()));
            let template = template.transpose().map_err(|error| error.at(&object.span()))?;
            Object::read(object, tilesets, template.as_deref())
        });
        objects.collect()
    }
}

impl Object {
    /// What `element` does not say, its template does.
    pub(super) fn read(
        element: &Element,
        tilesets: Option<&Rc<Tilesets>>,
        template: Option<&Self>,
    ) -> Result<Self, Diagnostic> {
        let base = template.cloned().unwrap_or_else(Self::plain);
        let size = element.pair(["width", "height"], 0.0)?;
        let gid = element.whole("gid", i32::MIN.into()..=i64::from(u32::MAX))?;
        let gid = Some(Gid(gid as u32)).filter(|gid| gid.number() != 0);
        let own = Some(properties(element)).filter(|own| !own.is_empty()).map(Rc::new);
        Ok(Self {
            id: element.get("id").and_then(|id| id.parse().ok()).unwrap_or(0),
            name: element.get("name").map_or(base.name, Rc::from),
            class: element.get("class").or(element.get("type")).map_or(base.class, Rc::from),
            position: element.pair(["x", "y"], 0.0)?,
            size: if template.is_none() || size.min_element() > 0.0 { size } else { base.size },
            rotation: element.number("rotation")?.unwrap_or(base.rotation),
            opacity: element.number("opacity")?.map_or(base.opacity, |it| it.clamp(0.0, 1.0)),
            visible: element.flag("visible").unwrap_or(base.visible),
            shape: shape(element)?.unwrap_or(base.shape),
            tile: gid.zip(tilesets.cloned()).or(base.tile),
            properties: base.properties.into_iter().chain(own).collect(),
        })
    }

    fn plain() -> Self {
        Self {
            id: 0,
            name: Rc::default(),
            class: Rc::default(),
            position: Vec2::ZERO,
            size: Vec2::ZERO,
            rotation: 0.0,
            opacity: 1.0,
            visible: true,
            shape: Shape::Rectangle,
            tile: None,
            properties: Vec::new(),
        }
    }
}

fn shape(object: &Element) -> Result<Option<Shape>, Diagnostic> {
    let mut shapes = object.children.iter().filter_map(|child| match child.name {
        "ellipse" => Some(Ok(Shape::Ellipse)),
        "capsule" => Some(Ok(Shape::Capsule)),
        "polygon" => Some(points(child).map(Shape::Polygon)),
        "polyline" => Some(Ok(Shape::Polyline(points(child).unwrap_or_default()))),
        "point" => Some(Ok(Shape::Point)),
        "text" => Some(Ok(Shape::Text)),
        _ => None,
    });
    shapes.next_back().transpose()
}

fn points(polygon: &Element) -> Result<Rc<[Vec2]>, Diagnostic> {
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',')?;
        Some(Vec2::new(x.parse().ok()?, y.parse().ok()?)).filter(|point| point.is_finite())
    };
    let points = polygon.get("points").unwrap_or_default().split_whitespace().map(point);
    let points: Option<_> = points.collect();
    points.ok_or_else(|| polygon.error_in("points", "expected pairs of numbers, such as `0,0 8,4`"))
}
