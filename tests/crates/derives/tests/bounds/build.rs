use wireview::{Edit, Encode, Enum, Iter, Open, UnknownFields, View, build, patch};

mod model {
    #[derive(wireview::View)]
    pub struct Address {
        #[wire(1)] pub city: String,
        #[wire(2)] secret: u32,
    }
}
use model::{Address, AddressView};

#[derive(View)]
struct User {
    #[wire(1)] id: u64,
    #[wire(2)] email: String,
    #[wire(3)] home: Option<Address>,
    #[wire(4)] past: Vec<Address>,
    #[wire(5)] role: Open<Role>,
    #[wire(6)] scores: std::collections::BTreeMap<String, i32>,
    #[wire(oneof)] contact: Option<Contact>,
    #[wire(unknown)] rest: UnknownFields,
}

#[derive(View)]
enum Contact {
    #[wire(7)] Phone(u64),
}

#[derive(View)]
enum Other {
    #[wire(7)] Phone(u64),
}

#[derive(Enum, Clone, Copy)]
enum Role { Guest = 0 }

#[derive(Enum, Clone, Copy)]
enum Color { Red = 0 }

#[derive(View)]
struct Strict {
    #[wire(1, required)] serial: u32,
    #[wire(2, required)] label: String,
}

#[derive(Encode)]
struct NoView {
    #[wire(1)] id: u32,
}

fn names() {
    let _ = build!(User { emial: "a" }).encode_to_vec();
    let _ = build!(Address { secret: 1 }).encode_to_vec();
    let _ = build!(Usr { id: 1, email: "a" }).encode_to_vec();
    let _ = build!(NoView { id: 1 });
    let _ = build!(User { contact: build!(Contact::Fax(1)) }).encode_to_vec();
}

fn values() {
    let _ = build!(User { id: "7" }).encode_to_vec();
    let _ = build!(User { id: 7_u32 }).encode_to_vec();
    let _ = build!(User { id: [7] }).encode_to_vec();
    let _ = build!(User { email: b"a" }).encode_to_vec();
    let _ = build!(User { role: Color::Red }).encode_to_vec();
    let _ = build!(User { scores: [(1, 1)] }).encode_to_vec();
    let _ = build!(User { contact: OtherView::Phone(1) }).encode_to_vec();
    let _ = build!(User { contact: build!(Contact::Phone("1")) }).encode_to_vec();
    let _ = build!(User { rest: UnknownFields::new() });
}

fn messages(user: UserView<'_>, address: AddressView<'_>, untyped: impl Encode) {
    let _ = build!(User { home: user }).encode_to_vec();
    let _ = build!(User { home: build!(User {}) }).encode_to_vec();
    let _ = build!(User { home: untyped });
    let _ = build!(User { home: patch(user, address) }).encode_to_vec();
    let _ = build!(User { past: address }).encode_to_vec();
    let _ = build!(User { past: Iter([user]) }).encode_to_vec();
    let _ = build!(User { email: "*", ..address }).encode_to_vec();
    let _ = build!(User { email: "*", ..Some(user) });
}

fn required(strict: StrictView<'_>) {
    let _ = build!(Strict { serial: 1 }).encode_to_vec();
    let _ = build!(Strict { serial: None, ..strict }).encode_to_vec();
    let _ = build!(Strict { label: Edit::Clear, ..strict }).encode_to_vec();
}

fn returned() -> impl wireview::EncodeAs<Address> {
    build!(User {})
}

fn named_by_its_view() {
    let _ = build!(UserView { id: 7, email: "*" }).encode_to_vec();
}

fn main() {}
