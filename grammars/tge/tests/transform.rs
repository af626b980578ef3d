//! Transforms of a small grammar: what they give, and what is refused when.

use pct_pge::Grammar;
use pct_source::{Diagnostics, FileId, Sources, Span, error};
use pct_tge::{Document, Driver, Transform};

const GRAMMAR: &str = r"
grammar Small {
    rule TOP { <.ws> <item>* }
    proto rule item {*}
    rule item:sym<use>   { <sym> <word> }
    rule item:sym<loop>  { <sym> <group> }
    rule item:sym<stop>  { <sym> }
    rule item:sym<value> { <sum> ';' }
    rule group { '{' <item>* '}' [ 'as' <word> ]? }
    precedence sum of <term> { infix left '+'; }
    rule term { <number> | '(' <sum> ')' }
    token number { \d \w* }
    token word { <[a..z]>+ }
}";

/// Transforms for every rule. A test puts its own before these.
const DEFAULTS: [(&str, &str); 7] = [
    ("TOP", "$<item>"),
    ("item:sym<use>", "(import ~$<word>)"),
    ("item:sym<loop>", "(while 1 $<group>)"),
    ("item:sym<stop>", "(last)"),
    ("group", "(block $<item>...)"),
    ("infix:sym<+>", "(add $<left> $<right>)"),
    ("number", "(to_int ~$/)"),
];

struct Host {
    sources: Sources,
    grammar: Grammar,
    transform: FileId,
    imported: bool,
}

impl Host {
    fn parse(&mut self, name: &str, text: &str) -> Result<Document, Diagnostics> {
        let file = self.sources.add(name, text);
        Ok(Document { file, matches: self.grammar.parse(&self.sources, file)? })
    }

    fn run(&mut self, program: &str) -> Result<String, Diagnostics> {
        let compiled = Transform::compile(&self.sources, self.transform, self.grammar.schema())?;
        let stored: Transform =
            postcard::from_bytes(&postcard::to_stdvec(&compiled).unwrap()).unwrap();
        let document = self.parse("program", program)?;
        let text = pct_past::print(&stored.run(&document, self)?).map_err(|error| vec![error])?;
        Ok(text.split_whitespace().collect::<Vec<_>>().join(" "))
    }
}

impl Driver for Host {
    fn import(&mut self, name: &str, at: Span) -> Result<Option<Document>, Diagnostics> {
        match name {
            "lib" if std::mem::replace(&mut self.imported, true) => Ok(None),
            "lib" => self.parse("lib", "7; stop").map(Some),
            _ => Err(vec![error(at, "no such module", "")]),
        }
    }

    fn transform_file(&mut self) -> FileId {
        self.transform
    }
}

/// The PAST of `program`, or its errors as `file[text]: message`, a line each.
fn run_exactly(transform: &str, program: &str) -> String {
    let mut sources = Sources::default();
    let (grammar, transform) = (sources.add("pg", GRAMMAR), sources.add("tg", transform));
    let grammar = Grammar::compile(&sources, grammar).unwrap();
    let mut host = Host { sources, grammar, transform, imported: false };
    host.run(program).unwrap_or_else(|errors| {
        let lines = errors.iter().map(|error| {
            let (at, sources) = (&error.labels[0], &host.sources);
            let text: String =
                sources.text(at.file_id)[at.range.clone()].chars().take(40).collect();
            format!("{}[{text}]: {}; {}", sources.name(at.file_id), error.message, at.message)
        });
        lines.collect::<Vec<_>>().join("\n")
    })
}

fn run(own: &str, program: &str) -> String {
    let needed = DEFAULTS.iter().filter(|(rule, _)| !own.contains(&format!("past ({rule}) {{")));
    let defaults: String =
        needed.map(|(rule, body)| format!("transform past ({rule}) {{ {body} }}\n")).collect();
    run_exactly(&format!("{own}\n{defaults}"), program)
}

#[test]
fn lone_children_pass_through() {
    assert_eq!(
        run("", "1 + (2 + 3); loop { stop }"),
        "(unit (add 1 (add 2 3)) (while 1 (block (last))))"
    );
}

#[test]
fn the_policy_comes_first() {
    assert_eq!(run("policy { (strict) }", "1;"), "(unit (policy (strict)) 1)");
}

#[test]
fn guards_choose_in_order() {
    let own = r#"
        transform past (number) when ~$/ == "0" or ~$/ == "00" { (nil) }
        transform past (infix:sym«+») when $<left> is infix:sym<+> and not $<right><sum> { "chain" }"#;
    assert_eq!(
        run(own, "00 + 1; 1 + 2 + 3; 1 + 2 + (3);"),
        r#"(unit (add (nil) 1) "chain" (add (add 1 2) 3))"#
    );
}

#[test]
fn lists_fallbacks_and_choices() {
    let own = r#"transform past (group) {
        let $label = ~$<word> // "anonymous";
        (label (to_name $label) (do for $item in $<item> {
            if $item is item:sym<stop> { } else if $item<sum> { (print $item) } else { $item }
        }...))
    }"#;
    assert_eq!(
        run(own, "loop { 1; stop loop { } as inner }"),
        "(unit (while 1 (label anonymous (do (print 1) (while 1 (label inner (do)))))))"
    );
}

#[test]
fn made_up_names_are_new_each_time() {
    let own = "def twice($v) { (let %t $v (add %t %t)) }
               transform past (infix:sym<+>) { (let %t $<left> (twice %t)) }";
    let past = run(own, "1 + 2;");
    let names: Vec<_> = past.split([' ', ')']).filter(|word| word.starts_with("t%")).collect();
    assert!(matches!(names[..], [a, b, c, d, e] if a == c && b == d && b == e && a != b), "{past}");
}

#[test]
fn other_attributes_are_computed_on_demand() {
    let own = r#"
        transform shown (number) { ~$/ }
        transform shown (infix:sym<+>) { (join $<left>.shown " plus " $<right>.shown) }
        transform past (item:sym<value>) { (print $<sum>.shown) }"#;
    assert_eq!(run(own, "1 + (2);"), r#"(unit (print "1 plus 2"))"#);
}

const LOOPS: &str = r#"
    context $*in_loop = false;
    transform past (item:sym<loop>) { with $*in_loop = true; (while 1 $<group>) }
    transform past (item:sym<stop>) { error "stray", "expected a loop" unless $*in_loop; (last) }"#;

#[test]
fn context_is_inherited_and_errors_accumulate() {
    assert_eq!(run(LOOPS, "loop { stop }"), "(unit (while 1 (block (last))))");
    assert_eq!(
        run(LOOPS, "loop { stop 1x; } stop"),
        "program[1x]: this is not an integer; expected digits of base 10\n\
         program[stop]: stray; expected a loop"
    );
}

#[test]
fn a_module_is_imported_once_and_starts_from_the_first_context() {
    assert_eq!(run("", "use lib use lib 1;"), "(unit 7 (last) 1)");
    assert_eq!(run(LOOPS, "loop { use lib }"), "lib[stop]: stray; expected a loop");
    assert_eq!(run("", "use other"), "program[other]: no such module; ");
}

#[test]
fn mistakes_are_found_on_loading() {
    for (own, expected) in [
        (
            "transform past (group) { $<itme> }",
            "tg[$<itme>]: the rule `group` has no capture `itme`",
        ),
        ("transform past (gruop) { 1 }", "tg[gruop]: the grammar has no rule `gruop`"),
        ("transform past (group) { (blokc) }", "tg[blokc]: PAST has no op named `blokc`"),
        ("transform past (group) { (if 1) }", "tg[(if 1)]: this `if` has the wrong number"),
        ("transform past (group) { (do $<item>) }", "tg[$<item>]: this is a list"),
        ("transform past (group) { $<word> }", "tg[$<word>]: the rule `word` has no `past`"),
        ("transform past (group) { $/.size }", "tg[$/.size]: the rule `group` has no `size`"),
        ("transform past (item:sym<stop>) { $<sym> }", "tg[$<sym>]: this capture is only text"),
        ("transform past (group) { $x }", "tg[$x]: `$x` is not declared"),
        ("transform past (group) { with $*x = 1; }", "tg[$*x]: `$*x` is not declared"),
        ("transform past (item) { 1 }", "tg[transform]: an earlier transform always wins"),
        ("def again() { (again) }", "tg[again]: PAST has no op named `again`"),
        ("def add() { }", "tg[add]: `add` already has a meaning"),
        ("def text($m) { ~$m }", "tg[~$m]: this is not a match"),
        ("context $*x = 1 def", "tg[d]: syntax error in the transform; expected `;`"),
        ("transform past (group) { (do 1 }", "tg[}]: syntax error in the transform; expected `)`"),
    ] {
        let found = run(own, "");
        assert!(found.starts_with(expected), "{own} gave {found}");
    }
    let lacking = run_exactly("transform past (TOP) { $<item> }", "");
    for rule in ["item:sym<stop>", "infix:sym<+>", "number"] {
        assert!(
            lacking.contains(&format!("the rule `{rule}` has no `past` transform")),
            "{lacking}"
        );
    }
}

#[test]
fn a_fault_of_the_transform_points_into_it() {
    let found = run("transform past (group) { (not $<item>...) }", "loop { 1; 2; }");
    assert!(found.starts_with("tg[(not $<item>...)]: this `not` has the wrong number"), "{found}");
}

#[test]
fn runaway_transforms_are_stopped() {
    let endless = run("transform past (number) { $/ }", "1;");
    assert!(endless.contains("nested too deeply; expected at most 250000 levels"), "{endless}");
    let doubling = "transform past (infix:sym<+>) { (add $<left> $<left>) }";
    assert!(run(doubling, &format!("1{};", "+1".repeat(60))).contains("repeats too much work"));
    for open in ["(do ", "if ", "for $x in ", "if 1 { "] {
        let deep = format!("def deep() {{ {} }}", open.repeat(100_000));
        assert!(run(&deep, "").contains("expected at most 64 levels"));
    }
}

#[test]
fn deep_programs_are_transformed() {
    assert_eq!(run("", &format!("{}1{};", "(".repeat(100_000), ")".repeat(100_000))), "(unit 1)");
    assert_eq!(run("", &format!("1{};", "+1".repeat(100_000))).matches("(add").count(), 100_000);
}
