//! Random patterns, matched by PGE and by a plain recursive definition of their meaning.

use fastrand::Rng;

use crate::{compile, prefix};

const LETTERS: [char; 3] = ['a', 'b', 'é'];

enum Node {
    Letter(char),
    Not(char),
    Pair(Box<[Node; 2]>),
    Longest(Box<[Node; 2]>),
    First(Box<[Node; 2]>),
    Repeat { body: Box<Node>, min: usize, max: Option<usize>, comma: bool },
    Refuse(Box<Node>),
}

fn node(random: &mut Rng, depth: u32) -> Node {
    let letter = LETTERS[random.usize(..3)];
    let kind = random.usize(..if depth == 0 { 3 } else { 13 });
    let mut two = || Box::new([(); 2].map(|()| node(random, depth - 1)));
    match kind {
        0 | 1 => Node::Letter(letter),
        2 => Node::Not(letter),
        3..=5 => Node::Pair(two()),
        6..=8 => Node::Longest(two()),
        9 => Node::First(two()),
        10 => Node::Refuse(Box::new(node(random, depth - 1))),
        _ => Node::Repeat {
            body: Box::new(node(random, depth - 1)),
            min: random.usize(..3),
            max: random.bool().then(|| random.usize(2..4)),
            comma: random.u8(..4) == 0,
        },
    }
}

fn source(node: &Node) -> String {
    let join = |two: &[Node; 2], bar| format!("[ {} {bar} {} ]", source(&two[0]), source(&two[1]));
    match node {
        Node::Letter(letter) => letter.to_string(),
        Node::Not(letter) => format!("<-[{letter}]>"),
        Node::Pair(two) => join(two, ""),
        Node::Longest(two) => join(two, "|"),
        Node::First(two) => join(two, "||"),
        Node::Refuse(body) => format!("<!before {}>", source(body)),
        Node::Repeat { body, min, max, comma } => {
            let max = max.map_or("*".into(), |max| max.to_string());
            format!("[ {} ** {min}..{max} {} ]", source(body), if *comma { "% b" } else { "" })
        }
    }
}

/// Every place where `node` can end, when a regex may backtrack into it.
fn ends(node: &Node, text: &[char], at: usize) -> Vec<usize> {
    let all = |node: &Node, starts: &[usize]| -> Vec<usize> {
        let mut found: Vec<_> = starts.iter().flat_map(|&at| ends(node, text, at)).collect();
        found.sort_unstable();
        found.dedup();
        found
    };
    match node {
        Node::Letter(it) => Vec::from_iter((text.get(at) == Some(it)).then_some(at + 1)),
        Node::Not(it) => Vec::from_iter(text.get(at).filter(|&found| found != it).map(|_| at + 1)),
        Node::Pair(two) => all(&two[1], &ends(&two[0], text, at)),
        Node::Longest(two) | Node::First(two) => {
            two.iter().flat_map(|it| ends(it, text, at)).collect()
        }
        Node::Refuse(body) => Vec::from_iter(ends(body, text, at).is_empty().then_some(at)),
        Node::Repeat { body, min, max, comma } => {
            let (mut found, mut reached) = (vec![], vec![at]);
            for count in 0..=max.unwrap_or(text.len() + 2) {
                found.extend(reached.iter().filter(|_| count >= *min));
                if *comma && count > 0 {
                    reached = all(&Node::Letter('b'), &reached);
                }
                reached = all(body, &reached);
            }
            found
        }
    }
}

/// Where `node` ends in a token. `None` if that depends on a `|` with two ways to go, whose order
/// the next test covers.
fn ratchet(node: &Node, text: &[char], at: usize) -> Option<Option<usize>> {
    let after = |node, at: Option<usize>| at.map_or(Some(None), |at| ratchet(node, text, at));
    Some(match node {
        Node::Letter(_) | Node::Not(_) => ends(node, text, at).pop(),
        Node::Pair(two) => after(&two[1], ratchet(&two[0], text, at)?)?,
        Node::First(two) => ratchet(&two[0], text, at)?.or(ratchet(&two[1], text, at)?),
        Node::Longest(two) => match (ratchet(&two[0], text, at)?, ratchet(&two[1], text, at)?) {
            (Some(one), Some(other)) if one != other => return None,
            (one, other) => one.or(other),
        },
        Node::Refuse(body) => ratchet(body, text, at)?.is_none().then_some(at),
        Node::Repeat { body, min, max, comma } => {
            let (mut count, mut at) = (0, at);
            while Some(count) != *max {
                let skip = usize::from(*comma && count > 0);
                let start = (skip == 0 || text.get(at) == Some(&'b')).then_some(at + skip);
                let Some(end) = after(body, start)? else { break };
                (count, at) = (count + 1, end);
            }
            (count >= *min).then_some(at)
        }
    })
}

fn text(random: &mut Rng) -> Vec<char> {
    (0..random.usize(..6)).map(|_| LETTERS[random.usize(..3)]).collect()
}

fn bytes(text: &[char], end: usize) -> usize {
    text[..end].iter().map(|letter| letter.len_utf8()).sum()
}

#[test]
fn tokens_and_regexes_agree_with_the_definition() {
    let mut random = Rng::with_seed(2);
    for _ in 0..1500 {
        let node = node(&mut random, 4);
        let pattern = source(&node);
        let token = match compile(&format!("token TOP {{ {pattern} }}")) {
            Err(error) if error.starts_with("this loop can match nothing") => continue,
            token => token.unwrap(),
        };
        let regex =
            compile(&format!("regex TOP {{ <.all> $ }} regex all {{ {pattern} }}")).unwrap();
        for _ in 0..20 {
            let text = text(&mut random);
            let string = String::from_iter(&text);
            let is_whole = ends(&node, &text, 0).contains(&text.len());
            assert_eq!(prefix(&regex, &string).is_some(), is_whole, "regex {pattern} on {string}");
            if let Some(end) = ratchet(&node, &text, 0) {
                let end = end.map(|end| bytes(&text, end));
                assert_eq!(prefix(&token, &string), end, "token {pattern} on {string}");
            }
        }
    }
}

#[test]
fn the_alternative_that_can_match_most_comes_first() {
    let mut random = Rng::with_seed(3);
    for _ in 0..1500 {
        let nodes = [(); 3].map(|()| node(&mut random, 2));
        let pattern =
            nodes.iter().enumerate().map(|(nth, it)| format!("{} $<n{nth}>=<?>", source(it)));
        let pattern = pattern.collect::<Vec<_>>().join(" | ");
        if pattern.contains("||") || pattern.contains("<!") {
            continue;
        }
        let Ok(grammar) = compile(&format!("regex TOP {{ [ {pattern} ] .* }}")) else { continue };
        for _ in 0..20 {
            let text = text(&mut random);
            let lengths = nodes.each_ref().map(|node| ends(node, &text, 0).into_iter().max());
            let tree = crate::parse(&grammar, &String::from_iter(&text)).ok();
            let won = |nth| tree.as_ref()?.root().named(&format!("n{nth}")).and(lengths[nth]);
            assert_eq!(
                (0..3).find_map(won),
                lengths.into_iter().max().unwrap(),
                "{pattern} {text:?}"
            );
        }
    }
}
