//! Deep and large grammars and inputs give a result, or a refusal that names the limit.

use crate::{calc, compile, parse, prefix};

const DEEP: usize = 100_000;

#[test]
fn deep_input_is_parsed_shown_and_dropped() {
    let grammar = calc();
    for expression in [
        format!("{}1{}", "(".repeat(DEEP), ")".repeat(DEEP)),
        format!("{}1", "not ".repeat(DEEP)),
        format!("{}1", "1 ** ".repeat(DEEP)),
        format!("{}1", "1 + ".repeat(DEEP)),
    ] {
        let outline = parse(&grammar, &format!("print {expression};")).unwrap().to_string();
        assert!(outline.contains(&format!("[{DEEP}] ")));
    }
}

#[test]
fn a_mistake_deep_inside_is_found_in_linear_time() {
    let grammar = calc();
    for opening in ["(", "--", "1 -- ("] {
        let error = parse(&grammar, &format!("print {};", opening.repeat(DEEP))).unwrap_err();
        assert!(error.contains("expected an expression"), "{error}");
    }
}

#[test]
fn brackets_in_a_grammar_nest_to_a_limit() {
    for (open, close) in [("[ ", " ]? b"), ("( ", " )"), ("<?before ", " >")] {
        let nested =
            |depth| format!("token TOP {{ {}a{} }}", open.repeat(depth), close.repeat(depth));
        assert!(compile(&nested(64)).is_ok());
        for depth in [65, DEEP] {
            assert!(compile(&nested(depth)).unwrap_err().starts_with("brackets nest more than 64"));
        }
    }
}

#[test]
fn rules_chain_to_a_limit() {
    let chain = |length: usize| {
        let links: String =
            (0..length).map(|n| format!("token r{n} {{ <r{}> }}\n", n + 1)).collect();
        compile(&format!("token TOP {{ <r0> | b }} {links} token r{length} {{ a }}"))
    };
    assert_eq!(prefix(&chain(9000).unwrap(), "a"), Some(1));
    assert!(chain(11_000).unwrap_err().contains("more than 10000 rules"));
}

#[test]
fn grammars_that_would_explode_are_refused() {
    let error = compile("token TOP { [[[ a b? ] ** 999] ** 999] ** 999 }").unwrap_err();
    assert!(error.contains("limit of 1000000 patterns"), "{error}");
    let error = compile("token TOP { <[ab]>* a <[ab]> ** 20 | <[ab]>+ c }").unwrap_err();
    assert!(error.contains("limit of 20000 states"), "{error}");
}
