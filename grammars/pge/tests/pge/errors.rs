//! What a failed parse says.

use crate::{calc, compile, parse};

#[test]
fn errors_use_the_words_of_the_grammar() {
    let grammar = calc();
    for (text, expected) in [
        ("let x = 12)", "unexpected ')' | 1:11 expected ';' or an operator"),
        ("let x = y # note\nlet", "unexpected 'let' | 2:1 expected ';' or an operator"),
        ("print 1 2;", "unexpected '2' | 1:9 expected ',', ';' or an operator"),
        ("print 1 + ;", "unexpected ';' | 1:11 expected an expression"),
        ("print;", "unexpected ';' | 1:6 expected an expression"),
        ("let if = 1;", "unexpected 'if' | 1:5 expected a name"),
        ("print1 = 2;", "unexpected '=' | 1:8 expected '+='"),
        ("print 12ab;", "unexpected 'ab' | 1:9 expected a space"),
        ("print 1.x;", "unexpected 'x' | 1:9 expected a digit"),
        ("x += 1; é§", "unexpected '§' | 1:10 expected '+='"),
        ("x += 1; 5", "unexpected '5' | 1:9 expected a statement or the end of the text"),
        ("if x {} else x", "unexpected 'x' | 1:14 expected '{'"),
        ("print a -> b;", "unexpected '>' | 1:10 expected something other than '>'"),
        (
            "if x {\n  print 1;\n",
            "unexpected end of file | 3:1 expected '}' or a statement | 1:6 opened here",
        ),
        ("print f(1;", "unexpected ';' | 1:10 expected ',', ')' or an operator | 1:8 opened here"),
        (
            "/* open\nprint 1;",
            "unexpected end of file | 2:9 expected '*/' or any character \
             | 1:1 in a comment that starts here",
        ),
        (
            "print 1 < 2 <= 3;",
            "'<=' cannot follow '<': they do not chain \
             | 1:13 expected parentheses around one of them | 1:9 the first operator",
        ),
    ] {
        assert_eq!(parse(&grammar, text).unwrap_err(), expected, "{text}");
    }
}

#[test]
fn a_grammar_of_tokens_alone_reports_the_farthest_place() {
    let grammar = compile(r"token TOP { <line>* } token line { <ident> '=' \d+ \n }").unwrap();
    assert_eq!(
        parse(&grammar, "a=1\nb=\n").unwrap_err(),
        "unexpected end of line | 2:3 expected a digit"
    );
    let expected = "unexpected '1' | 2:1 expected a line or the end of the text";
    assert_eq!(parse(&grammar, "a=1\n1").unwrap_err(), expected);
}

#[test]
fn an_error_late_in_a_long_file_is_as_clear() {
    let text = "print \"a\\n\", 1.5;\n".repeat(5000) + "let = 1;";
    assert_eq!(parse(&calc(), &text).unwrap_err(), "unexpected '=' | 5001:5 expected a name");
}
