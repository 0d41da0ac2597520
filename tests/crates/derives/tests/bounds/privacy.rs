mod inner {
    #[derive(wireview::View)]
    pub struct Open {
        #[wire(1)] secret: u32,
    }

    #[derive(wireview::View)]
    struct Closed {}
}

fn main() {
    inner::OpenView::default().secret();
    inner::ClosedView::default();
}
