//! Parses an SVG's XML, refusing one whose entities, references or styles would multiply past the limits.

use resvg::usvg::roxmltree::{self, Document, Node, ParsingOptions};
use std::collections::HashMap;

use super::super::limits::damaged;
use super::too_complex;
use crate::Error;
use crate::memory::check_room;

/// How deep elements may nest, counting what they refer to. Each level takes stack.
pub(super) const MAX_DEPTH: usize = 100;
/// The most elements, and bytes of their attributes, once every reference is spelt out. Embedded pictures, which take
/// less memory than paths do, count a tenth.
const MAX_ELEMENTS: usize = 400_000;
const MAX_BYTES: usize = 50_000_000;
const PICTURE_DISCOUNT: usize = 10;
/// Each selector of a style sheet is tried on each element.
const MAX_MATCHES: usize = 200_000_000;
/// The parser lets an entity name this many others.
const NESTED_ENTITIES: usize = 255;
/// What the XML tree holds for an element and an attribute, and the drawing for an element and a byte of a path.
const NODE_BYTES: usize = 150;
const ELEMENT_BYTES: usize = 1000;
const PATH_BYTES: usize = 6;

pub(super) fn parse(text: &str) -> Result<Document<'_>, Error> {
    let count = |byte| memchr::memchr_iter(byte, text.as_bytes()).count();
    let too_many = || too_complex(&format!("it has over {MAX_ELEMENTS} elements, counting each use of one"));
    let entities = longest_entity(text).saturating_mul(count(b'&'));
    if entities > MAX_BYTES {
        return Err(too_complex("its entities repeat too much"));
    }
    // An element has two tags at most.
    if count(b'<') > 2 * MAX_ELEMENTS {
        return Err(too_many());
    }
    check_room(NODE_BYTES * (2 * count(b'<') + count(b'=')) + 2 * entities)?;
    let options = ParsingOptions { allow_dtd: true, nodes_limit: 3 * MAX_ELEMENTS as u32, ..ParsingOptions::default() };
    let xml = Document::parse_with_options(text, options).map_err(|error| match error {
        roxmltree::Error::NodesLimitReached => too_many(),
        other => damaged(other),
    })?;

    let mut expansion = Expansion { named: HashMap::new(), elements: 0, bytes: 0 };
    for (name, node) in xml.descendants().filter_map(|node| Some((node.attribute("id")?, node))) {
        expansion.named.entry(name).or_insert(node);
    }
    expansion.add(xml.root_element(), 0)?;
    let styles = xml.descendants().filter(|node| node.has_tag_name("style")).filter_map(|node| node.text());
    let selectors: usize = styles.map(|style| style.matches(['{', ',']).count()).sum();
    match expansion {
        Expansion { elements, .. } if elements > MAX_ELEMENTS => Err(too_many()),
        Expansion { bytes, .. } if bytes > MAX_BYTES => {
            Err(too_complex(&format!("its shapes take over {} MB, counting each use of one", MAX_BYTES / 1_000_000)))
        }
        Expansion { elements, .. } if selectors.saturating_mul(elements) > MAX_MATCHES => {
            Err(too_complex("it has too many styles"))
        }
        Expansion { elements, bytes, .. } => {
            check_room(ELEMENT_BYTES * elements + PATH_BYTES * bytes + 2 * text.len())?;
            Ok(xml)
        }
    }
}

/// The most that a reference to an entity can stand for.
fn longest_entity(text: &str) -> usize {
    let values = text.split("<!ENTITY").skip(1).filter_map(|declaration| {
        let value = &declaration[declaration.find(['"', '\''])?..];
        value[1..].split(&value[..1]).next()
    });
    let (longest, is_nested) = values
        .fold((0, false), |(longest, is_nested), value| (value.len().max(longest), is_nested || value.contains('&')));
    longest * if is_nested { NESTED_ENTITIES } else { 1 }
}

/// The size of a document once its references are spelt out. Counting stops at the limits.
struct Expansion<'a> {
    named: HashMap<&'a str, Node<'a, 'a>>,
    elements: usize,
    bytes: usize,
}

impl<'a> Expansion<'a> {
    fn add(&mut self, element: Node<'a, 'a>, depth: usize) -> Result<(), Error> {
        if depth >= MAX_DEPTH {
            return Err(too_complex(&format!("its elements nest or refer to each other over {MAX_DEPTH} deep")));
        }
        self.elements += 1;
        let mut references = Vec::new();
        for attribute in element.attributes() {
            let (name, value) = (attribute.name(), attribute.value());
            self.bytes += if name == "href" { value.len() / PICTURE_DISCOUNT } else { value.len() };
            match name {
                "href" if element.has_tag_name("use") => references.extend(value.strip_prefix('#')),
                "clip-path" | "mask" | "fill" | "stroke" | "style" => references.extend(urls(value)),
                _ => {}
            }
        }
        // Gradients and markers are shared or left out, and so add nothing.
        let is_copied = |node: &Node| !matches!(node.tag_name().name(), "linearGradient" | "radialGradient" | "marker");
        let referred: Vec<_> = references.iter().filter_map(|&name| self.named.get(name).copied()).collect();
        for inner in element.children().filter(Node::is_element).chain(referred.into_iter().filter(is_copied)) {
            if self.elements > MAX_ELEMENTS || self.bytes > MAX_BYTES {
                break;
            }
            self.add(inner, depth + 1)?;
        }
        Ok(())
    }
}

/// The names in each `url(#name)`.
fn urls(value: &str) -> impl Iterator<Item = &str> {
    let insides = value.split("url(").skip(1).filter_map(|rest| rest.split(')').next());
    insides.map(|inside| inside.trim_matches([' ', '"', '\'', '#']))
}
