//! The few kinds of Rust item that are generated, and their layout as rustfmt would have it.

const MAX_WIDTH: usize = 100;
/// rustfmt gives each argument of an attribute its own line once they are wider than this.
const MAX_ARGUMENTS_WIDTH: usize = 70;
const INDENT: &str = "    ";

/// An item, field or variant with its documentation and attributes.
#[derive(Default)]
pub(super) struct Node {
    pub docs: Vec<String>,
    pub attributes: Vec<Attribute>,
    pub body: Body,
}

pub(super) enum Attribute {
    /// `#[name(arguments)]`, left out when there are no arguments.
    List(&'static str, Vec<String>),
    /// The whole text of an attribute.
    Verbatim(String),
}

pub(super) enum Body {
    /// Lines that are laid out already.
    Text(String),
    /// `name: value,`
    Field(String, String),
    /// A head such as `pub struct Point`, and its members in braces.
    Block(String, Vec<Node>),
    /// The same, with a blank line between the members.
    Items(String, Vec<Node>),
}

impl Default for Body {
    fn default() -> Self {
        Self::Text(String::new())
    }
}

impl From<Body> for Node {
    fn from(body: Body) -> Self {
        Self {
            body,
            ..Self::default()
        }
    }
}

/// The text of a file that holds `items`.
pub(super) fn print(items: &[Node]) -> String {
    let mut printer = Printer::default();
    printer.nodes(items, true);
    printer.text
}

#[derive(Default)]
struct Printer {
    text: String,
    depth: usize,
}

impl Printer {
    fn nodes(&mut self, nodes: &[Node], spaced: bool) {
        for (index, node) in nodes.iter().enumerate() {
            if spaced && index > 0 {
                self.line("");
            }
            for line in &node.docs {
                self.line(format!("/// {line}").trim_end());
            }
            for attribute in &node.attributes {
                match attribute {
                    Attribute::List(name, arguments) => self.list(name, arguments),
                    Attribute::Verbatim(text) => self.line(text),
                }
            }
            self.body(&node.body);
        }
    }

    fn body(&mut self, body: &Body) {
        match body {
            Body::Text(text) => text.lines().for_each(|line| self.line(line)),
            Body::Field(name, value) if self.fits(name.len() + value.len() + 3) => {
                self.line(&format!("{name}: {value},"));
            }
            Body::Field(name, value) => {
                self.line(&format!("{name}:"));
                self.line(&format!("{INDENT}{value},"));
            }
            Body::Block(head, members) if members.is_empty() => self.line(&format!("{head} {{}}")),
            Body::Block(head, members) | Body::Items(head, members) => {
                self.line(&format!("{head} {{"));
                self.depth += 1;
                self.nodes(members, matches!(body, Body::Items(..)));
                self.depth -= 1;
                self.line("}");
            }
        }
    }

    fn list(&mut self, name: &str, arguments: &[String]) {
        if arguments.is_empty() {
            return;
        }
        let joined = arguments.join(", ");
        let narrow =
            name == "derive" || arguments.len() == 1 || joined.len() <= MAX_ARGUMENTS_WIDTH;
        if narrow && self.fits(name.len() + joined.len() + 5) {
            return self.line(&format!("#[{name}({joined})]"));
        }
        self.line(&format!("#[{name}("));
        if name == "derive" && self.fits(INDENT.len() + joined.len() + 1) {
            self.line(&format!("{INDENT}{joined},"));
            return self.line(")]");
        }
        for (index, argument) in arguments.iter().enumerate() {
            let comma = if index + 1 < arguments.len() { "," } else { "" };
            self.line(&format!("{INDENT}{argument}{comma}"));
        }
        self.line(")]");
    }

    fn fits(&self, width: usize) -> bool {
        self.depth * INDENT.len() + width <= MAX_WIDTH
    }

    fn line(&mut self, line: &str) {
        if !line.is_empty() {
            self.text.push_str(&INDENT.repeat(self.depth));
        }
        self.text.push_str(line);
        self.text.push('\n');
    }
}
