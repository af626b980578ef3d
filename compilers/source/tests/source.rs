//! Locations, and diagnostics as users see them.

use pct_source::{Diagnostic, Location, Sources, Span, Style, error, note_at, render};

fn draw(text: &str, range: std::ops::Range<usize>, style: Style) -> String {
    let mut sources = Sources::default();
    let file = sources.add("a.txt", text);
    render(&sources, &error(Span::new(file, range), "wrong", "expected more"), style)
}

#[test]
fn the_full_form_shows_place_line_labels_and_notes() {
    let mut sources = Sources::default();
    let file = sources.add("a.txt", &format!("let x\n{}\tlet é x\n", "\n".repeat(9)));
    let diagnostic = error(Span::new(file, 23..24), "`x` is declared twice", "expected a new name")
        .with_label(note_at(Span::new(file, 4..5), "first here"))
        .with_note("one\ntwo");
    assert_eq!(render(&sources, &diagnostic, Style::Full), include_str!("twice.txt"));
    assert_eq!(
        render(&sources, &diagnostic, Style::Short),
        "a.txt:11:8: error: `x` is declared twice\n"
    );
    assert!(render(&sources, &diagnostic, Style::Colour).contains("\x1b["));
}

#[test]
fn every_span_can_be_drawn() {
    for text in ["", "\n", "a", "é\u{2028}\x0c\r\t漢\n\nb\x1b\0\n"] {
        for start in 0..text.len() + 2 {
            for end in 0..text.len() + 2 {
                let before = &text[..text.floor_char_boundary(start)];
                let (line, last) = before.split('\n').enumerate().last().unwrap();
                let place = format!("a.txt:{}:{}", line + 1, last.chars().count() + 1);
                let full = draw(text, start..end, Style::Full);
                assert!(full.contains(&format!("[ {place} ]")), "{full}");
                assert!(full.contains("expected more") && full.contains('┬'), "{full}");
                assert!(!full.contains(['\x1b', '\0']), "{full}");
                assert_eq!(draw(text, start..end, Style::Short), place + ": error: wrong\n");
            }
        }
    }
}

#[test]
fn a_huge_line_is_clipped_and_keeps_its_column() {
    let text = format!("{0}HERE{0}", "é".repeat(100_000));
    let full = draw(&text, 200_000..text.len(), Style::Full);
    assert!(full.contains("a.txt:1:100001") && full.contains("éHEREé") && full.len() < 2000);
}

#[test]
fn a_diagnostic_without_a_place_keeps_its_notes() {
    let diagnostic = Diagnostic::error().with_message("wrong").with_note("try this");
    assert_eq!(
        render(&Sources::default(), &diagnostic, Style::Full),
        "error: wrong\n  = try this\n"
    );
}

#[test]
fn columns_count_characters() {
    let text = "aé漢😀".repeat(100) + "\n" + &"😀b".repeat(100);
    let mut sources = Sources::default();
    let file = sources.add("a.txt", &text);
    let mut expected = Location { line: 1, column: 1 };
    for (at, character) in text.char_indices() {
        assert_eq!(sources.location(Span::new(file, at..at)), expected);
        expected.column += 1;
        if character == '\n' {
            expected = Location { line: 2, column: 1 };
        }
    }
}

#[test]
fn other_encodings_are_named() {
    let mut sources = Sources::default();
    for bytes in [&b"\xff\xfea\0"[..], b"\xfe\xff\0a", b"a\0b\0", b"\0a\0b"] {
        assert!(sources.add_bytes("a.txt", bytes).unwrap_err().message.contains("UTF-16"));
    }
    let fault = sources.add_bytes("a.txt", b"\xef\xbb\xbf\xef\xbf\xbd\r\ncaf\xe9").unwrap_err();
    assert_eq!(
        render(&sources, &fault, Style::Short),
        "a.txt:2:4: error: this file is not UTF-8 text\n"
    );
}

#[test]
fn line_endings_become_newlines() {
    let mut sources = Sources::default();
    for text in ["a\nb\n", "\u{feff}a\r\nb\r\n", "a\rb\r"] {
        let file = sources.add("a.txt", text);
        assert_eq!(&**sources.text(file), "a\nb\n");
    }
}
