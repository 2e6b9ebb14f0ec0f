//! `Eq` and `Hash` for the views of a book, which are equal when they show the same thing of equal
//! books.

macro_rules! equal_by {
    ($view:ty, |$own:ident| $key:expr) => {
        impl PartialEq for $view {
            fn eq(&self, other: &Self) -> bool {
                let key = |$own: &Self| $key;
                key(self) == key(other)
            }
        }

        impl Eq for $view {}

        impl std::hash::Hash for $view {
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                let $own = self;
                $key.hash(state);
            }
        }
    };
}
pub(super) use equal_by;
