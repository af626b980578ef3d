//! Jako, a small typed language. It is a grammar, a transform and a library, which this embeds.
#![forbid(unsafe_code)]

/// The language's files.
pub static JAKO: pct_toolkit::Bundle = pct_toolkit::bundle! {
    name: "jako",
    extension: "jako",
    files: [
        "language.toml", "jako.pg", "jako.tg",
        "lib/array.jako", "lib/elem.jako", "lib/io.jako", "lib/string.jako", "lib/sys.jako",
    ],
};
