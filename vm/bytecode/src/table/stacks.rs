//! The classic stacks.

#[doc(hidden)]
#[macro_export]
macro_rules! stacks_rows {
    ([$next:ident $($later:ident)*] $($rows:tt)*) => {
        $crate::$next! {
            [$($later)*] $($rows)*

        }
    };
}
