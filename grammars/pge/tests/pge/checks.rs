//! Mistakes in a grammar, found when it is compiled.

use crate::{CALC, compile, compile_file};

#[track_caller]
fn refuses(declarations: &str, start: &str) {
    let error = compile(declarations).unwrap_err();
    assert!(error.starts_with(start), "{declarations} gave {error}");
}

#[test]
fn names() {
    assert_eq!(
        compile("token TOP { <nmae> <other> }\ntoken name { a }\ntoken name { b }").unwrap_err(),
        "the rule 'name' is defined twice | 4:7 expected a new name | 3:7 first defined here\n\
         the rule 'nmae' is not defined | 2:14 did you mean 'name'?\n\
         the rule 'other' is not defined | 2:21 expected the name of a rule of this grammar"
    );
    refuses("token top { a }", "this grammar has no TOP rule | 1:9");
    refuses("token TOP { <sym> }", "<sym> stands outside a candidate | 2:14");
    refuses("token TOP { a } token x:sym<a> { a }", "'x' is not a proto | 2:23");
    refuses("proto token TOP {*}", "this proto has no candidates | 2:13");
    refuses(
        "precedence TOP of <digit> { infix left '+' { <left=digit> }; }",
        "this operator already has a capture named 'left' | 2:40",
    );
}

#[test]
fn endless_matching() {
    refuses("token TOP { ['x'?]* }", "this loop can match nothing, so it would never end | 2:13");
    refuses("token TOP { <a>+ % <.ws> } token a { $ }", "this loop can match nothing");
    refuses(
        "token TOP { <sum> }\ntoken sum { x? <part> }\ntoken part { <!sum> a }",
        "left recursion, through 'sum', 'part', is not supported yet | 4:16",
    );
    refuses(
        "precedence TOP of <term> { prefix '-'; } token term { <TOP> a }",
        "left recursion, through 'TOP', 'term', is not supported yet",
    );
}

#[test]
fn syntax() {
    for (pattern, start) in [
        ("a ; b", "unexpected ';' | 2:15 expected a pattern or '}'; quote"),
        ("[ a )", "unexpected ')' | 2:17 expected a pattern or ']'"),
        ("'a", "unexpected end of line | 2:17 expected a closing quote"),
        ("a ** x", "unexpected 'x' | 2:18 expected a count"),
        ("a ** 3..2", "this range is empty | 2:15"),
        ("a ** 99999999999", "this count is too large | 2:15 expected at most 1000"),
        ("<[z..a]>", "this range is empty | 2:15"),
        ("<[a-z]>", "'-' makes no range | 2:15"),
        ("a | | b", "this pattern or one of its alternatives is empty"),
        ("'(' ~ ')'", "this '~' lacks a part | 2:17"),
        (r"\q", r"the escape \q is not supported | 2:13"),
        (r"\x[d800]", r"the escape \x[d800] is not supported"),
        (r#""\d""#, "this escape is a class of characters | 2:14"),
    ] {
        refuses(&format!("token TOP {{ {pattern} }}"), start);
    }
    refuses("precedence TOP of <digit> { infix '+'; }", "unexpected \"'\" | 2:35 expected 'left'");
    refuses("method TOP { a }", "unexpected 'method' | 2:1 expected 'token'");
}

#[test]
fn what_is_not_built_is_refused_by_name() {
    for (pattern, what) in [
        ("a { say 1 }", "code blocks are"),
        ("<?{ 1 }>", "code assertions are"),
        ("<?after a>", "lookbehind is"),
        (":i a", "modifiers are"),
        ("a*: b", "backtracking control is"),
        ("a & b", "conjunctions are"),
        ("(a) $0", "variables and backreferences are"),
        ("<:Lu>", "Unicode properties are"),
        ("<ident(1)>", "rule arguments are"),
        ("a <( b )>", "capture markers are"),
    ] {
        refuses(&format!("token TOP {{ {pattern} }}"), &format!("{what} not supported yet | 2:"));
    }
    refuses("token TOP($x) { a }", "rule parameters are not supported yet | 2:10");
    let error = compile_file("grammar A is B { }").unwrap_err();
    assert!(error.starts_with("grammar inheritance is not supported yet | 1:11"));
}

#[test]
fn a_damaged_grammar_compiles_or_says_what_was_expected() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..500 {
        let mut text = CALC.to_string();
        let at = random.usize(..text.len() - 20);
        let from = random.usize(..text.len() - 20);
        text.replace_range(at..at + random.usize(..4), &CALC[from..from + random.usize(..4)]);
        if let Err(error) = compile_file(&text) {
            assert!(error.contains(" expected ") || error.contains(" did you mean "), "{error}");
        }
    }
}

#[test]
fn a_grammar_cut_short_is_an_error() {
    for (end, _) in CALC.trim_end().char_indices() {
        assert!(compile_file(&CALC[..end]).unwrap_err().contains(" expected "));
    }
}
