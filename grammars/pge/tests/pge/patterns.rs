//! What each form of pattern matches.

use crate::{compile, prefix};

/// Checks what `TOP` takes from the start of each text. `/` marks the end; without one, it fails.
#[track_caller]
fn check(declarations: &str, texts: &[&str]) {
    let grammar = compile(declarations).unwrap();
    for text in texts {
        let found = prefix(&grammar, &text.replacen('/', "", 1));
        assert_eq!(found, text.find('/'), "{declarations} on {text:?}");
    }
}

#[track_caller]
fn token(pattern: &str, texts: &[&str]) {
    check(&format!("token TOP {{ {pattern} }}"), texts);
}

#[test]
fn literals() {
    token(r#"'a\'\\\n' "\t\x41\x[e9]" \+ bc"#, &["a'\\\\n\tAé+bc/d", "a"]);
    token("ab* # a comment\n", &["abbb/ab", "a/a"]);
    token("< a abc ab >", &["abc/d", "ab/d", "b"]);
}

#[test]
fn classes() {
    token(r"<[a..c _ \d]>+", &["ab_9/d", " "]);
    token(r"<-[a é \]]>+", &["xü😀/é", "x/]"]);
    token(r"<[\w] - [\d_] + [#]>+", &["aЖ#/1", "_"]);
    token(r"<+alpha - [a] - upper + [$]>+", &["bж$/Ж", "a"]);
    token(r"<[α..ω]> \W \S \D \N . \h \v", &["β+éxy😀\u{a0}\n/", "Ω+éxy😀 \n"]);
    token("<xdigit>+ <lower>", &["0aFg/"]);
    check("token TOP { <-vowel>+ } token vowel { a | e }", &["xy/a"]);
}

#[test]
fn counts_and_separators() {
    token("a ** 2", &["aa/a", "a"]);
    token("a ** 1..2 b ** 2..*", &["aabbb/", "aaabb", "ab"]);
    token("a* % ','", &["/,", "a,a/,"]);
    token("a* %% ','", &["/,", "a,a,/,", "a/"]);
    token("a ** 2..3 %% ','", &["a,a,a,/a", "a,a/", "a,"]);
    token(r"[ \w* ]+ % ','", &["a,,b/"]);
}

#[test]
fn only_a_regex_gives_back() {
    token("a* a", &["aaa"]);
    token("[ ab || a ] b", &["ab", "abb/"]);
    token("[ ab | a ] b", &["ab", "abb/"]);
    check("regex TOP { a* a [ bc | b ] c }", &["aaabc/"]);
    check("regex TOP { <many> a } regex many { a+ }", &["aaa/"]);
    check("regex TOP { <many> a } token many { a+ }", &["aaa"]);
    check("token TOP { <many> a } regex many { a+ }", &["aaa"]);
}

#[test]
fn frugal_quantifiers_take_more_on_demand() {
    token("'<' .*? '>'", &["<a>/b>", "<a"]);
    token("[ '<' .+? '>' ]* ';'", &["<>><b>;/", "<a>b>;"]);
}

#[test]
fn the_longest_token_is_tried_first() {
    token("a | abc | ab", &["abc/", "ab/x"]);
    token("a || abc", &["a/bc"]);
    token("abc <!> | a | ab", &["ab/c"]);
    token("<[a é]>+ | aü", &["aü/b", "aéa/"]);
    token("a [ bcd ]? | ab", &["ab/cx", "abcd/"]);
}

#[test]
fn anchors_and_lookahead() {
    token(r"^ a $$ \n ^^ b $", &["a\nb/", "a\nbb"]);
    token(r"<< a+ >> . « b »", &["aa b/ ", "aa bb"]);
    token(r"a <?before b+ c> <!before bb>", &["a/bc", "abbc", "ab"]);
    token(r"<?alpha> <![x]> <!before <?before y>> <?> .", &["a/", "x", "y", "1"]);
    token("a <?ww> b <?wb>", &["ab/ ", "abc"]);
}

#[test]
fn significant_whitespace() {
    check("rule TOP { a b'+'c }", &["a  b+c /", "ab+c", " a b+c", "a b +c"]);
    check("rule TOP { <digit>+ % ',' }", &["1 , 2,3 /"]);
    check("rule TOP { <digit>+ }", &["12 /3"]);
    check("rule TOP { a '+' } token ws { '~'* }", &["a~~+~/ ", "a +"]);
    check("rule TOP { a '+'} token ws { ' '+ }", &["a +/", "a+"]);
}

#[test]
fn whitespace_never_splits_a_word() {
    check(r"rule TOP { while \d } token ws { \s* }", &["while 1/", "while1"]);
    check(r"rule TOP { \d+ <alpha> } token ws { \s* }", &["1 x/", "1x"]);
    check(r"token TOP { for <.ws> i } token ws { \s* }", &["fori/"]);
    check(r"token TOP { for <.ws> i }", &["for i/", "fori"]);
}
