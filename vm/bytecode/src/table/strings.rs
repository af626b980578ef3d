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
            /// Repeats a PMC's string.
            RepeatPmc: "repeat" (P, X) -> P, Changes arithmetic::fresh::<string::Repeat>;
            /// Repeats a PMC's string in place.
            RepeatInPlace: "repeat" (P, X) -> Updates, Changes arithmetic::in_place::<string::Repeat>;
            /// Gives the empty string.
            NewString: "new" () -> S, Reads string::empty;
            /// Counts characters.
            Length: "length" (S) -> I, Pure string::length;
            /// Counts the bytes of the string in its encoding.
            ByteLength: "bytelength" (S) -> I, Pure string::encoding::byte_length;
            /// Takes at most so many characters from a position.
            Substring: "substr" (S, I, I) -> S, Reads string::substring;
            /// Takes the characters from a position on.
            SubstringToEnd: "substr" (S, I) -> S, Reads string::substring_to_end;
            /// Takes at most so many characters from a position in a PMC's string.
            SubstringOfPmc: "substr" (P, I, I) -> S, Changes string::substring_of_pmc;
            /// Puts a string in place of so many characters at a position.
            Replace: "replace" (S, I, I, S) -> S, Reads string::replace;
            /// Drops so many characters from the end; a negative count keeps so many.
            Chop: "chopn" (S, I) -> S, Reads string::chop;
            /// Finds the second string in the first, or gives -1.
            Index: "index" (S, S) -> I, Throws string::index;
            /// Finds the second string in the first from a position, or gives -1.
            IndexFrom: "index" (S, S, I) -> I, Throws string::index_from;
            /// Finds where the second string last occurs in the first, or gives -1.
            LastIndex: "rindex" (S, S) -> I, Pure string::last_index;
            /// Finds where the second string last starts in the first, up to a position, or gives -1.
            LastIndexFrom: "rindex" (S, S, I) -> I, Pure string::last_index_from;
            /// Gives the number of the first character.
            Ord: "ord" (S) -> I, Throws string::first_char;
            /// Gives the number of the character at a position.
            OrdAt: "ord" (S, I) -> I, Throws string::char_at;
            /// Gives the character of this number: in Latin-1 below 256, otherwise in UTF-8.
            Chr: "chr" (I) -> S, Reads string::from_char;
            /// Converts to upper case.
            Upcase: "upcase" (S) -> S, Reads string::unicode::upcase;
            /// Converts to lower case.
            Downcase: "downcase" (S) -> S, Reads string::unicode::downcase;
            /// Capitalises the first word, or each word of Unicode text beyond ASCII, and lowers the rest.
            Titlecase: "titlecase" (S) -> S, Reads string::unicode::titlecase;
            /// Removes differences of case, for comparing.
            Foldcase: "foldcase" (S) -> S, Reads string::unicode::foldcase;
            /// Converts to upper case by the rules of a language, such as `tr`.
            UpcaseFor: "upcase" (S, S) -> S, Reads string::unicode::upcase_for;
            /// Converts to lower case by the rules of a language, such as `tr`.
            DowncaseFor: "downcase" (S, S) -> S, Reads string::unicode::downcase_for;
            /// Capitalises each word by the rules of a language, such as `tr`.
            TitlecaseFor: "titlecase" (S, S) -> S, Reads string::unicode::titlecase_for;
            /// Removes differences of case by the rules of a language, such as `tr`.
            FoldcaseFor: "foldcase" (S, S) -> S, Reads string::unicode::foldcase_for;
            /// Converts to Unicode's normal form C.
            Compose: "compose" (S) -> S, Reads string::unicode::compose;
            /// Gives the number of the character with this Unicode name, or -1.
            FindCodepoint: "find_codepoint" (S) -> I, Pure string::unicode::find_codepoint;
            /// Tells whether the character at a position is in any of the classes.
            IsClass: "is_cclass" (I, S, I) -> I, Throws string::unicode::is_class;
            /// Finds the first of so many characters from a position that is in any of the classes, or their end.
            FindClass: "find_cclass" (I, S, I, I) -> I, Throws string::unicode::find_class::<true>;
            /// Finds the first of so many characters from a position that is in none of the classes, or their end.
            FindNotClass: "find_not_cclass" (I, S, I, I) -> I, Throws string::unicode::find_class::<false>;
            /// Writes a string in printable ASCII, with backslashes.
            Escape: "escape" (S) -> S, Reads string::encoding::escape;
            /// Gives the number of a string's encoding, or -1 for null.
            EncodingOf: "encoding" (S) -> I, Pure string::encoding::number;
            /// Gives the name of the encoding of this number, or null.
            EncodingName: "encodingname" (I) -> S, Reads string::encoding::name;
            /// Gives the number of the encoding of this name.
            FindEncoding: "find_encoding" (S) -> I, Throws string::encoding::find;
            /// Gives the same characters in the encoding of this number.
            Transcode: "trans_encoding" (S, I) -> S, Reads string::encoding::transcode;
            /// Tells about a string's storage, as `stringinfo.pasm` lists.
            StringInfo: "stringinfo" (S, I) -> I, Reads string::encoding::info;
            /// Keeps a string's characters at one address, as they always are.
            Pin: "pin" (S) -> Nothing, Reads string::pin;
            /// Ends a `pin`.
            Unpin: "unpin" (S) -> Nothing, Reads string::pin;
            /// Joins an array's elements with a separator.
            Join: "join" (S, P) -> S, Changes string::join;
            /// Splits the second string at each occurrence of the first.
            Split: "split" (S, S) -> P, Changes string::split;
            /// Formats an array's elements.
            Sprintf: "sprintf" (S, P) -> S, Changes string::sprintf;
            /// Formats an array's elements into a PMC.
            SprintfInto: "sprintf" (P, P, P) -> Updates, Changes string::sprintf_into;
        }
    };
}
