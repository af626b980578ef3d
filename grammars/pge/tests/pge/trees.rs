//! The trees that matches give, and the schema that describes them.

use pct_pge::{Count, Grammar};
use pct_source::Sources;

use crate::{calc, compile, grouped, parse};

#[test]
fn the_outline_names_captures_and_rules() {
    let tree = parse(&calc(), "let x = -f(1) * 2; # done").unwrap();
    let expected = r#"TOP
  statement:sym<let>
    sym "let"
    name "x"
    value = infix:sym<*>
      left = prefix:sym<->
        sym "-"
        operand = postcircumfix:sym<( )>
          operand = term:sym<name>
            name "f"
          sym "("
          argument = term:sym<number> "1"
      sym "*"
      right = term:sym<number> "2"
"#;
    assert_eq!(tree.to_string(), expected);
}

#[test]
fn operators_group_by_level() {
    let grammar = calc();
    for (text, expected) in [
        ("1 - 2 - 3 * 4", "((1 - 2) - (3 * 4))"),
        ("-1 ** 2 ** -3!", "(- (1 ** (2 ** (- (3 !)))))"),
        ("a != b", "(a != b)"),
        ("a ! <= b", "((a !) <= b)"),
        ("1 * not a < b", "(1 * (not (a < b)))"),
        ("not nothing", "(not nothing)"),
        ("a ? b ? 1 : 2 : c ? 3 : 4", "(a ? (b ? 1 2) (c ? 3 4))"),
        ("f (1, 2)(3) -- -- 4", "(((f ( 1 2) ( 3) -- (-- 4))"),
        ("(1 < 2) < 3", "((1 < 2) < 3)"),
    ] {
        let tree = parse(&grammar, &format!("print {text} ;")).unwrap();
        let expression = tree.root().named("statement").unwrap().named("expression").unwrap();
        assert_eq!(grouped(expression), expected);
        assert_eq!(expression.text(), text);
    }
}

#[test]
fn a_keyword_beats_a_name_only_when_whole() {
    let grammar = compile(
        r"token TOP { <word> }
          proto token word {*}
          token word:sym<name> { \w+ }
          token word:sym<while> { <sym> }
          token word:sym<>=> { <sym> }
          token word:sym«>» { <sym> }",
    )
    .unwrap();
    for (text, sym) in [("while", "while"), ("while1", "name"), (">", ">"), (">=", ">=")] {
        let tree = parse(&grammar, text).unwrap();
        assert_eq!(tree.root().named("word").unwrap().rule_name(), format!("word:sym<{sym}>"));
    }
}

#[test]
fn ranges_leave_out_trailing_whitespace() {
    let grammar = compile("rule TOP { <it> b d } rule it { a [ b c ]? <!before x> }").unwrap();
    let tree = parse(&grammar, "a  b d ").unwrap();
    assert_eq!(tree.root().named("it").unwrap().text(), "a");
    assert_eq!((tree.root().range(), tree.end()), (0..6, 7));
}

#[test]
fn groups_nest_and_aliases_do_not() {
    let grammar = compile(
        r"token TOP { $<all>=[ <digit> '!' ] ( a (b) )+ $<c>=( <alpha> ) [ (x) | (y) ] <.pair> }
          token pair { <digit> <digit> }",
    );
    let tree = parse(&grammar.unwrap(), "1!ababcy23").unwrap();
    let names: Vec<_> = tree.root().children().map(|it| (it.rule_name(), it.text())).collect();
    let groups = [("TOP/0", "ab"), ("TOP/0", "ab"), ("TOP/c", "c"), ("TOP/1", "y")];
    assert_eq!(names, [&[("digit", "1"), ("", "1!")], &groups[..]].concat());
    let inner = tree.root().positional(0).flat_map(|group| group.positional(0));
    assert_eq!(inner.map(|it| it.range()).collect::<Vec<_>>(), [3..4, 5..6]);
}

#[test]
fn backtracking_undoes_captures() {
    let grammar =
        compile("regex TOP { <run> <.run> <?run> <alpha> } regex run { <alpha>+ }").unwrap();
    let outline = "TOP\n  run\n    alpha \"a\"\n    alpha \"b\"\n  alpha \"d\"\n";
    assert_eq!(parse(&grammar, "abcd").unwrap().to_string(), outline);
}

#[test]
fn the_schema_counts_captures() {
    let grammar = compile(
        "token TOP { <a> <b=a>? <c=a>* <d=a> <d=e> [ <f=a> <g=a> | <f=e> ] <?before <h=a>> <.i> }
         token a { a } token e { e } token i { i }",
    )
    .unwrap();
    let schema = grammar.schema();
    let rule = |name| schema.rule(schema.rule_id(name).unwrap());
    let captures = rule("TOP").captures.iter();
    let found: Vec<_> =
        captures.map(|it| (schema.capture_name(it.id), it.count, it.rules.len())).collect();
    use Count::*;
    let expected = [("a", One, 1), ("b", Optional, 1), ("c", List, 1), ("d", List, 2)];
    assert_eq!(found, [&expected[..], &[("f", One, 2), ("g", Optional, 1)]].concat());
    assert!(rule("e").reachable && !rule("i").reachable);
}

#[test]
fn the_schema_sees_through_tables_and_protos() {
    let grammar = calc();
    let schema = grammar.schema();
    let plus = schema.rule(schema.rule_id("infix:sym<+>").unwrap());
    let left = plus.capture(pct_pge::CaptureId::LEFT).unwrap();
    let names: Vec<_> =
        schema.concrete(&left.rules).iter().map(|&id| &schema.rule(id).name).collect();
    assert_eq!(names.len(), 4 + 15);
    assert!(names.iter().all(|name| name.starts_with("term:") || name.contains("fix:")));
}

#[test]
fn a_stored_grammar_parses_from_any_rule_and_offset() {
    let grammar: Grammar = postcard::from_bytes(&postcard::to_stdvec(&calc()).unwrap()).unwrap();
    let mut sources = Sources::default();
    let file = sources.add("input", "??? 1 + 2 ; ???");
    let rule = grammar.schema().rule_id("expression").unwrap();
    let tree = grammar.parse_from(&sources, file, rule, 4).unwrap();
    assert_eq!((grouped(tree.root()).as_str(), tree.end()), ("(1 + 2)", 10));
    assert_eq!(grammar.name(), "Calc");
}
