use wireview::{Decode, Enum, View};

#[derive(View)]
struct Tuple(u32);

#[derive(View)]
union Union { first: u32 }

#[derive(View)]
enum NoMembers {}

#[derive(View)]
enum Members {
    #[wire(1)] Unit,
    #[wire(2)] Two(u32, u32),
    #[wire(3)] Named { id: u32 },
}

#[derive(View, Decode)]
struct Generic<T> {
    #[wire(1)] value: T,
}

#[derive(Decode)]
struct Borrowed<'a> {
    #[wire(1)] text: &'a str,
}

#[derive(Enum, Clone, Copy)]
struct NoEnum {}

#[derive(Enum, Clone, Copy)]
enum NoValues {}

#[derive(Enum, Clone, Copy)]
enum Data {
    First(u32),
}

#[derive(Enum, Clone, Copy)]
enum Values {
    #[wire(1)] Numbered = 0,
    #[wire(alias = "Numbered")] SameName = 1,
    #[wire(sint)] Misplaced = 2,
}

#[derive(View)]
enum NoOneof {
    First = 0,
}

fn main() {}
