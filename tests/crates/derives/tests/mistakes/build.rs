use wireview::build;

fn main() {
    build!();
    build!(User);
    build!(User { id: 1 } extra);
    build!(User { id: 1, name: "a", r#id: 2, #[cfg(test)] age: 3 });
    build!(User { 1: 7 });
    build!(User { id: 1 name: "a" });
    build!(User { id: , name: "a" });
    build!(User { id: 1, .. });
    build!(User { id: 1, ..Default::default() });
    build!(User { ..view, id: 1 });
    build!(Contact::Email("a", "b"));
}
