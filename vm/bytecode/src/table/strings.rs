//! Strings.

#[doc(hidden)]
#[macro_export]
macro_rules! strings_rows {
    ([$next:ident $($later:ident)*] $($rows:tt)*) => {
        $crate::$next! {
            [$($later)*] $($rows)*

            /// Joins two strings.
            Concat: "concat" (S, S) -> S, Reads string::concat;
            /// Repeats a string.
            Repeat: "repeat" (S, I) -> S, Reads string::repeat;
            /// Counts characters.
            Length: "length" (S) -> I, Pure string::length;
            /// Counts the bytes of the string in its encoding.
            ByteLength: "bytelength" (S) -> I, Pure string::byte_length;
            /// Takes at most so many characters from a position.
            Substring: "substr" (S, I, I) -> S, Reads string::substring;
            /// Takes the characters from a position on.
            SubstringToEnd: "substr" (S, I) -> S, Reads string::substring_to_end;
            /// Puts a string in place of so many characters at a position.
            Replace: "replace" (S, I, I, S) -> S, Reads string::replace;
            /// Drops so many characters from the end; a negative count keeps so many.
            Chop: "chopn" (S, I) -> S, Reads string::chop;
            /// Finds the second string in the first, or gives -1.
            Index: "index" (S, S) -> I, Pure string::index;
            /// Finds the second string in the first from a position, or gives -1.
            IndexFrom: "index" (S, S, I) -> I, Pure string::index_from;
            /// Gives the number of the first character.
            Ord: "ord" (S) -> I, Throws string::first_char;
            /// Gives the number of the character at a position.
            OrdAt: "ord" (S, I) -> I, Throws string::char_at;
            /// Gives the character of this number: in Latin-1 below 256, otherwise in UTF-8.
            Chr: "chr" (I) -> S, Reads string::from_char;
            /// Converts to upper case.
            Upcase: "upcase" (S) -> S, Reads string::upcase;
            /// Converts to lower case.
            Downcase: "downcase" (S) -> S, Reads string::downcase;
            /// Converts the first character to upper case and the rest to lower.
            Titlecase: "titlecase" (S) -> S, Reads string::titlecase;
            /// Joins an array's elements with a separator.
            Join: "join" (S, P) -> S, Reads string::join;
            /// Splits the second string at each occurrence of the first.
            Split: "split" (S, S) -> P, Reads string::split;
            /// Formats an array's elements.
            Sprintf: "sprintf" (S, P) -> S, Reads string::sprintf;
        }
    };
}
