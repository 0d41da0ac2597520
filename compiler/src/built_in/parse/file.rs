//! The statements at the top of a file.

use super::{Block, Outcome, Parsed, Parser, Stop};
use crate::built_in::model::{Edition, Features, Id, Import, ImportKind};
use crate::built_in::numbers::file;
use crate::built_in::suggest::Nearest;

const KEYWORDS: [&str; 9] = [
    "message", "enum", "service", "extend", "import", "package", "option", "syntax", "edition",
];

/// Where protobuf keeps its own files.
const OWN_FOLDERS: [&str; 5] = [
    "google/protobuf/",
    "upb/",
    "com/google/protobuf/",
    "conformance/test_protos/",
    "test_messages_edition_unstable",
];

impl Parser<'_> {
    pub(super) fn file(&mut self, root: Id) {
        self.comments = self.comments_before_next();
        let mut block = Block::new(root, self.locations.open(None, &[], self.token()), 0);
        // Without its edition, the rest of a file would seem full of mistakes.
        if (self.is("syntax") || self.is("edition")) && self.edition(&block).is_err() {
            return;
        }
        self.pool.items[root].features = Features::of(self.edition);
        while !self.is_at_end() {
            if self.file_statement(&mut block).is_err() {
                self.skip_statement();
                self.eat("}");
            }
        }
        self.close(block.place);
    }

    fn edition(&mut self, block: &Block) -> Parsed {
        let place = self.open(block.place, &[file::SYNTAX]);
        let is_edition = self.is("edition");
        self.advance();
        self.expect("=")?;
        let name = self.string("a string")?;
        self.edition = match (is_edition, &name.bytes[..]) {
            (false, b"proto2") => Edition::Proto2,
            (false, b"proto3") => Edition::Proto3,
            (true, b"2023") => Edition::Of2023,
            (true, b"2024") => Edition::Of2024,
            (true, b"2026") => Edition::Of2026,
            (true, b"UNSTABLE") if self.may_be_unstable() => Edition::Unstable,
            (_, text) => {
                let text = String::from_utf8_lossy(text);
                let what = if is_edition { "edition" } else { "syntax" };
                let fix = r#"write `syntax = "proto2"` or `"proto3"`, or `edition = "2023"`, `"2024"` or `"2026"`"#;
                self.stop(name.at, &format!("the {what} `{text}` is not known"), fix);
                if is_edition && text.parse::<u16>().is_ok_and(|year| year > 2026) {
                    self.outcome = Outcome::LaterEdition;
                }
                return Err(Stop);
            }
        };
        self.expect_end(";", place)?;
        self.close(place);
        Ok(())
    }

    /// protoc compiles such a file only if it is one of protobuf's own, or an import.
    fn may_be_unstable(&self) -> bool {
        let file = &self.pool.files[self.file];
        !file.is_requested
            || OWN_FOLDERS
                .iter()
                .any(|folder| file.name.starts_with(folder))
    }

    fn file_statement(&mut self, block: &mut Block) -> Parsed {
        if self.eat_end(";", None) {
            return Ok(());
        }
        let visibility = self.visibility()?;
        match self.text() {
            b"message" => self.message(block, visibility),
            b"enum" => self.enumeration(block, visibility),
            b"service" => self.service(block),
            b"extend" => self.extend(block),
            b"import" => self.import(block),
            b"package" => self.package(block),
            b"option" => self.option_statement(block, file::OPTIONS),
            text => {
                let text = String::from_utf8_lossy(text);
                let mut nearest = Nearest::to(&text);
                KEYWORDS.iter().for_each(|keyword| nearest.offer(keyword));
                let question = nearest.question();
                let fix = match &*text {
                    "syntax" | "edition" => "this statement comes once, before all others",
                    "export" | "local" => "`export` and `local` need edition 2024",
                    "}" => "remove it, as it closes nothing",
                    "#" => "a comment starts with `//`",
                    _ => question.as_deref().unwrap_or(
                        "a file holds `package`, `import`, `option`, `message`, `enum`, `service` and `extend`",
                    ),
                };
                Err(self.unexpected("a declaration", fix))
            }
        }
    }

    fn package(&mut self, block: &Block) -> Parsed {
        let place = self.open(block.place, &[file::PACKAGE]);
        let keyword = self.advance();
        let at = self.token().start;
        let name = self.dotted_name("the name of a package")?;
        let root = &mut self.pool.items[block.item];
        if root.name.is_empty() {
            (root.name, root.at) = (name, at);
        } else {
            let message = "a file has only one package";
            self.report
                .add(keyword.start, message, "remove this statement")
                .note_other(root);
        }
        self.expect_end(";", place)?;
        self.close(place);
        Ok(())
    }

    fn import(&mut self, block: &mut Block) -> Parsed {
        let kind = match self.text_ahead(1) {
            b"public" => ImportKind::Public,
            b"weak" => ImportKind::Weak,
            b"option" => ImportKind::Option,
            _ => ImportKind::Plain,
        };
        let list = if kind == ImportKind::Option {
            file::OPTION_IMPORT
        } else {
            file::IMPORT
        };
        let place = self.open(block.place, &block.entry(list));
        let at = self.advance().start;
        if kind != ImportKind::Plain {
            let word = self.advance();
            match kind {
                ImportKind::Public => {
                    self.mark(block.place, &block.entry(file::PUBLIC_IMPORT), word)
                }
                ImportKind::Weak => self.mark(block.place, &block.entry(file::WEAK_IMPORT), word),
                _ => {}
            }
        }
        let follows_option = self
            .imports
            .last()
            .is_some_and(|last| last.kind == ImportKind::Option);
        let mistake = match (kind, self.edition >= Edition::Of2024) {
            (ImportKind::Option, false) => {
                Some(("`import option` needs edition 2024", "drop `option`"))
            }
            (ImportKind::Option, true) => None,
            (ImportKind::Weak, true) => Some((
                "edition 2024 has no `import weak`",
                "drop `weak`, or write `import option`",
            )),
            _ => follows_option.then_some((
                "this import follows an `import option`",
                "move it above those",
            )),
        };
        if let Some((message, fix)) = mistake {
            self.report.add(at, message, fix);
        }
        let name = self.string("the name of a file")?;
        let name = String::from_utf8_lossy(&name.bytes).into_owned();
        self.imports.push(Import {
            name,
            kind,
            at,
            file: None,
        });
        self.expect_end(";", place)?;
        self.close(place);
        Ok(())
    }
}
