use wireview::View;

#[derive(View)]
#[wire(1, sint, view, name = 5)]
struct Syntax {
    #[wire] bare: u32,
    #[wire = "2"] assigned: u32,
    #[wire("3")] quoted: u32,
    #[wire(tag = 4)] tag: u32,
    #[wire(5, packed)] packed: Vec<u32>,
    #[wire(6, optional)] optional: Option<u32>,
    #[wire(7, zigzag)] unknown: i32,
    #[wire(8, sint, sint)] twice: i32,
    #[wire(9, sint, fixed)] both: i32,
    #[wire(10, sint = true)] needless_value: i32,
    #[wire(11, default)] no_value: Option<i32>,
    #[wire(12, key = plain)] side: std::collections::BTreeMap<i32, i32>,
    #[wire(13, view = Other)] misplaced: u32,
    #[wire(14 sint)] no_comma: i32,
    #[wire(15, name = unquoted)] name: u32,
}

#[derive(View)]
#[wire(name = "pick")]
enum Pick {
    #[wire(1, required)] First(u32),
}

fn main() {}
