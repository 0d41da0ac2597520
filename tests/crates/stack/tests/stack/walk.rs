//! Going down through the accessors. It is a loop, so the stack that it takes is the library's.

use wireview::{Message, Result, ViewOf};

use crate::generated::wide::{choice::KindView, oneofs::LastView, wide::WayView};
use crate::generated::{b, wide};

/// A message that holds others of its type.
pub trait Nests: for<'a> Message<View<'a>: Message> {
    /// The first of them.
    fn inner<'a>(view: &ViewOf<'a, Self>) -> Result<Option<ViewOf<'a, Self>>>;
}

impl Nests for wide::Wide {
    fn inner<'a>(view: &ViewOf<'a, Self>) -> Result<Option<ViewOf<'a, Self>>> {
        if let Some(WayView::Pick(pick)) = view.way()? {
            return Ok(Some(pick));
        }
        if let Some(limb) = view.limb()? {
            return limb.wide();
        }
        let kid = view.kids().iter().next().transpose()?;
        Ok(view.child()?.or(kid).or(view.by().get(7)?))
    }
}

impl Nests for wide::Choice {
    fn inner<'a>(view: &ViewOf<'a, Self>) -> Result<Option<ViewOf<'a, Self>>> {
        Ok(match view.kind()? {
            Some(KindView::Next(next)) => Some(next),
            _ => None,
        })
    }
}

impl Nests for wide::Oneofs {
    fn inner<'a>(view: &ViewOf<'a, Self>) -> Result<Option<ViewOf<'a, Self>>> {
        Ok(view.last()?.map(|LastView::Next(next)| next))
    }
}

impl Nests for b::Mapped {
    fn inner<'a>(view: &ViewOf<'a, Self>) -> Result<Option<ViewOf<'a, Self>>> {
        view.kids().iter().next().transpose()
    }
}

impl Nests for b::Node {
    fn inner<'a>(view: &ViewOf<'a, Self>) -> Result<Option<ViewOf<'a, Self>>> {
        view.kids().iter().next().transpose()
    }
}

/// The innermost view, and how many steps lead to it.
pub fn descend<M: Nests>(mut view: ViewOf<'_, M>) -> (ViewOf<'_, M>, usize) {
    let mut steps = 0;
    while let Some(inner) = M::inner(&view).unwrap() {
        (view, steps) = (inner, steps + 1);
    }
    (view, steps)
}
