//! The text form, the quality of the code, and inputs of great size.

use pct_bytecode::{Bank, Op as Vm, Operand, Unit, verify};
use pct_past::{MAX_DEPTH, Name, Node, NodeId, Op, Tree};
use pct_source::{Diagnostics, Sources, Span};

fn try_compile(text: &str) -> Result<Unit, Diagnostics> {
    let mut sources = Sources::default();
    let file = sources.add("test.past", text);
    let unit = pct_past::compile_text(&mut sources, file)?;
    for sub in &unit.subs {
        verify(&unit, &sub.body).unwrap_or_else(|fault| panic!("{fault} in {text}"));
    }
    Ok(unit)
}

fn compile(statements: &str) -> Unit {
    try_compile(&format!("(unit {statements})")).unwrap()
}

/// The ops of a function with this body, and parameters of several types.
fn ops(result: &str, body: &str) -> Vec<Vm> {
    let parameters =
        "(param i int) (param j int) (param x num) (param a (array int)) (param o object)";
    let unit = compile(&format!("(function f {result} (params {parameters}) {body})"));
    unit.subs[1].body.code.iter().map(|each| each.op).collect()
}

fn first_error(text: &str) -> String {
    let errors = try_compile(text).unwrap_err();
    format!("{}: {}", errors[0].message, errors[0].labels[0].message)
}

#[test]
fn values_are_computed_where_they_are_wanted() {
    use Vm::*;
    assert_eq!(ops("int", "(assign i (add (mul i 2) j)) (return i)"), [MulInt, AddInt, Return]);
    assert_eq!(ops("void", "(update add (index a i) 2)"), [GetKeyed, AddInt, SetKeyed, Return]);
    assert_eq!(ops("num", "(return (mul (index o i) x))"), [GetKeyed, MulNum, Return]);
    assert_eq!(ops("num", "(const k int (shift_left 1 4)) (return (div k 2.0))"), [Return]);
}

#[test]
fn an_untyped_element_beside_an_int_is_not_truncated() {
    assert_eq!(ops("void", "(print (add (index o i) 1))")[3], Vm::AddPmc);
}

#[test]
fn an_object_that_only_holds_one_array_is_indexed_as_that() {
    let program = |more: &str| {
        let declare = r#"(declare p object (new "FixedIntegerArray"))"#;
        ops("void", &format!("{declare} (print (add (index p 0) 1)) {more}"))
    };
    assert!(program("(assign p 10)").contains(&Vm::AddInt));
    assert!(program("(assign p o)").contains(&Vm::AddPmc));
}

#[test]
fn tests_are_fused_with_their_branches() {
    use Vm::*;
    assert_eq!(ops("void", "(while (lt i j) (update add i 1))"), [LeInt, AddInt, LtInt, Return]);
    assert_eq!(ops("void", "(if (lt x 1) (print 1))"), [NotLtNum, Print, Return]);
    assert_eq!(ops("void", "(if (not (or i (ge i j))) (print 1))"), [IfInt, LeInt, Print, Return]);
    assert_eq!(
        ops("void", "(while 1 (if (eq i j) (last)) (update add i 1))"),
        [EqInt, AddInt, Branch, Return]
    );
    assert_eq!(
        ops("void", "(label top) (print 1) (if (lt i j) (goto top))"),
        [Print, LtInt, Return]
    );
}

#[test]
fn a_returned_call_is_a_tail_call_when_the_types_agree() {
    let body = "(function g int (params) (return 1)) (return (if i (call g) 0))";
    assert_eq!(ops("int", body), [Vm::UnlessInt, Vm::TailCall, Vm::Return]);
    assert!(ops("num", body).contains(&Vm::Call));
}

#[test]
fn only_variables_that_functions_use_are_statics() {
    let unit = compile("(declare a int) (declare b str) (function f void (params) (print b))");
    assert_eq!(unit.statics.iter().map(|each| each.bank).collect::<Vec<_>>(), [Bank::S]);
}

#[test]
fn an_auto_variable_gets_the_join_of_its_values() {
    let printed = |statements: &str| {
        let unit = compile(&format!("(declare v auto 1) {statements}"));
        unit.subs[0].body.code.iter().find(|each| each.op == Vm::Print).unwrap().operands[0].bank()
    };
    assert_eq!(printed("(print v) (update mul v 2)"), Some(Bank::I));
    assert_eq!(printed("(print v) (assign v 0.5)"), Some(Bank::P));
    // Each walk widens one more link of this chain, until inference gives up.
    let declarations: String = (0..40).map(|n| format!("(declare v{n} auto 0)")).collect();
    let chain: String = (0..39).map(|n| format!("(assign v{n} v{})", n + 1)).collect();
    assert_eq!(
        printed(&format!("{declarations} (print v0) {chain} (assign v39 \"\")")),
        Some(Bank::P)
    );
}

#[test]
fn instructions_carry_their_positions() {
    let unit = compile("(declare n int)\n  (print (div 1 n))");
    let division = unit.subs[0].body.code.iter().find(|each| each.op == Vm::DivInt).unwrap();
    assert_eq!((division.position.line, division.position.column), (2, 10));
    assert_eq!(unit.files[0].name, "test.past");
    assert!(unit.files[0].text.as_ref().unwrap().contains("(div 1 n)"));
}

#[test]
fn malformed_trees_are_refused() {
    for (text, expected) in [
        ("", "the file is empty"),
        ("(do)", "this is not a unit"),
        ("(unit) 1", "text follows the unit"),
        ("(unit 1x)", "runs into the next word"),
        ("(unit \"open)", "never closed"),
        ("(unit 9223372036854775808)", "too large"),
        ("(unit (whlie 1 2))", "did you mean `while`?"),
        ("(unit (if 1))", "expected (if TEST THEN [ELSE])"),
        ("(unit (declare 1 int))", "expected a name"),
        ("(unit (declare x (array void)))", "this is not a type"),
        ("(unit (policy 1))", "this is not a setting"),
        ("(unit (print (vm \"print\" int)))", "`print` gives no result"),
        ("(unit (policy (strict)) (declare x int 0.5))", "expected `int`, found `num`"),
    ] {
        let found = first_error(text);
        assert!(found.contains(expected), "{text} gave {found}");
    }
}

#[test]
fn deep_trees_are_compiled_and_printed() {
    const DEPTH: usize = 100_000;
    for open in ["(add x ", "(block ", "(if x ", "(and x ", "(while x "] {
        let text = format!("(unit (declare x int) {}x{})", open.repeat(DEPTH), ")".repeat(DEPTH));
        let mut sources = Sources::default();
        let file = sources.add("deep.past", &text);
        let tree = pct_past::read(&sources, file).unwrap();
        assert!(pct_past::print(&tree).unwrap().len() < 200 * DEPTH);
        assert!(pct_past::lower(&sources, &tree).is_ok());
    }
    let depth = MAX_DEPTH as usize;
    let text = format!("(unit {}{})", "(do ".repeat(depth), ")".repeat(depth));
    assert!(first_error(&text).contains(&format!("at most {MAX_DEPTH} levels")));
}

#[test]
fn a_shared_subtree_cannot_blow_up() {
    let mut tree = Tree::default();
    let mut node = tree.add(Node::Int(1), Span::default());
    for _ in 0..80 {
        node = tree.list(Op::Add, [node, node], Span::default());
    }
    assert_eq!(pct_past::print(&tree).unwrap_err().message, "this is too large");
}

fn random_node(tree: &mut Tree, random: &mut fastrand::Rng, depth: u32) -> NodeId {
    let texts = ["", "x", "a b", "|", "\"\\\n\0é", "#", "1", "a%1", "-inf"];
    let text = *random.choice(&texts).unwrap();
    let node = match random.u8(..if depth == 0 { 4 } else { 8 }) {
        0 => Node::Int(random.i64(..) >> random.u8(..64)),
        1 => Node::Num(*random.choice(&[0.1, -1e300, 5e-324, 1e16, f64::INFINITY, -0.0]).unwrap()),
        2 => Node::Str(text.into()),
        3 => Node::Name(Name { text: text.into(), mark: random.u32(..3) }),
        _ => {
            let children =
                (0..random.u8(..6)).map(|_| random_node(tree, random, depth - 1)).collect();
            Node::List(*random.choice(Op::ALL).unwrap(), children)
        }
    };
    tree.add(node, Span::default())
}

#[test]
fn any_tree_is_read_back_as_it_was_printed() {
    fn outline(tree: &Tree, id: NodeId) -> String {
        let Node::List(op, children) = tree.node(id) else { return format!("{:?}", tree.node(id)) };
        format!("{op:?}{:?}", children.iter().map(|&id| outline(tree, id)).collect::<Vec<_>>())
    }
    for seed in 0..300 {
        let (mut tree, mut sources) = (Tree::default(), Sources::default());
        let root = random_node(&mut tree, &mut fastrand::Rng::with_seed(seed), 4);
        let file = sources.add("random.past", &pct_past::print(&tree).unwrap());
        let again = pct_past::read(&sources, file).unwrap();
        assert_eq!(outline(&again, again.root().unwrap()), outline(&tree, root), "seed {seed}");
    }
}

/// Text that has the shape of `op`, with any types at all.
fn random_text(random: &mut fastrand::Rng, depth: u32) -> String {
    let pick = |random: &mut fastrand::Rng, words: &str| {
        random.choice(words.split(',').collect::<Vec<_>>()).unwrap().to_owned()
    };
    if depth == 0 || random.u8(..4) == 0 {
        return pick(random, "0,1,2.5,\"s\",i,n,s,a,o,d,v,(last),(return 1),(fail 1),(call f)");
    }
    let op = *random.choice(&Op::ALL[2..Op::ALL.len() - 5]).unwrap();
    let mut text = format!("({}", op.name());
    for word in op.usage().trim_matches(['(', ')']).split(' ').skip(1) {
        if !(word.starts_with('[') && random.bool()) {
            text += " ";
            text += &match word.trim_matches(['[', ']', '.']) {
                "NAME" => pick(random, "i,v,f,w"),
                "TYPE" => pick(random, "int,num,str,any,object,auto,void,(array int)"),
                "TEXT" => pick(random, "\"inc\",\"abs\",\"print\",\"set\",\"exit\""),
                "OP" => pick(random, "add,concat,bit_or"),
                "PARAMS" => "(params (param i num))".to_owned(),
                "TARGET" => pick(random, "i,n,s,o,d,v,(index a i),(index o s),(index d (last))"),
                _ => random_text(random, depth - 1),
            };
        }
    }
    text + ")"
}

#[test]
fn any_tree_is_refused_or_compiles_to_tidy_verified_code() {
    let variables = "(declare i int) (declare n num) (declare s str) (declare a (array int))
                     (declare o object) (declare d any) (declare v auto 1)";
    let mut compiled = 0;
    for seed in 0..6000 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let (policy, body) = (if random.bool() { "(strict)" } else { "" }, random_text(random, 3));
        let function = format!("(function f int (params) (while i {body}) (return 0))");
        let Ok(unit) = try_compile(&format!("(unit (policy {policy}) {variables} {function})"))
        else {
            continue;
        };
        compiled += 1;
        for code in unit.subs.iter().map(|sub| &sub.body.code) {
            for target in code.iter().filter_map(|each| each.label()) {
                let there = &code[target as usize];
                assert!(
                    there.op != Vm::Branch || there.operands == [Operand::Label(target)],
                    "{body}"
                );
            }
        }
    }
    assert!(compiled > 1000, "only {compiled} compiled");
}

#[test]
fn the_manual_lists_every_op() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/past.md");
    let manual = std::fs::read_to_string(path).unwrap();
    for op in Op::ALL {
        let row = format!("| `{}` | {} |", op.usage(), op.doc());
        assert!(manual.contains(&row), "docs/past.md lacks the row {row}");
    }
}
