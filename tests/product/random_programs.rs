//! Seeded PIR programs that end, and that use all that the JIT treats specially: tangled loops,
//! edge values, arrays that change type, every kind of call, and continuations.

use std::fmt::Write;

use fastrand::Rng;

const INTS: [&str; 14] = [
    "0",
    "1",
    "-1",
    "2",
    "3",
    "7",
    "8",
    "63",
    "64",
    "-64",
    "-5",
    "1000003",
    "9223372036854775807",
    "-9223372036854775808",
];
const NUMS: [&str; 8] = ["0.0", "-0.0", "1.0", "-2.5", "0.1", "3.0", "1e300", "1e19"];
const STRINGS: [&str; 6] =
    ["''", "'a'", "'b'", "'ab'", "utf8:\"\\u03bbx\"", "'a string that is long enough to share'"];
const ARRAYS: [&str; 5] = [
    "ResizableIntegerArray",
    "ResizableFloatArray",
    "ResizableBooleanArray",
    "ResizablePMCArray",
    "FixedIntegerArray",
];
const LABELS: usize = 5;

struct Generator {
    random: Rng,
    /// The banks of each sub's parameters, after its depth and an array.
    subs: Vec<Vec<char>>,
    resumes: bool,
}

pub fn program(seed: u64) -> String {
    let mut random = Rng::with_seed(seed);
    let subs = (0..random.usize(1..5))
        .map(|_| {
            (0..random.usize(..6))
                .map(|_| random.choice(['I', 'I', 'I', 'N', 'N', 'S']).unwrap())
                .collect()
        })
        .collect();
    let mut generator = Generator { resumes: random.u32(..5) == 0, random, subs };
    let mut text =
        String::from(".static int fuel\n.static num shared\n.static pmc back\n.sub main :main\n");
    writeln!(
        text,
        "$P0 = new '{}', 8\n$I9 = 0\nagain:\nset_static fuel, 150",
        generator.pick(&ARRAYS)
    )
    .unwrap();
    writeln!(text, "($I0, $N0) = f0({})\nsay $I0\nsay $N0", generator.arguments(0, "4")).unwrap();
    text += "$S0 = join ',', $P0\nsay $S0\ninc $I9\nif $I9 < 12 goto again\n.end\n";
    for sub in 0..generator.subs.len() {
        text += &generator.sub(sub);
    }
    text
}

impl Generator {
    fn pick<'a>(&mut self, from: &[&'a str]) -> &'a str {
        from[self.random.usize(..from.len())]
    }

    fn register(&mut self, bank: char) -> String {
        format!("${bank}{}", self.random.u32(..if bank == 'I' { 4 } else { 2 }))
    }

    fn operand(&mut self, bank: char) -> String {
        match bank {
            _ if self.random.u32(..3) > 0 => self.register(bank),
            'I' => self.pick(&INTS).to_owned(),
            'N' => self.pick(&NUMS).to_owned(),
            _ => self.pick(&STRINGS).to_owned(),
        }
    }

    fn arguments(&mut self, sub: usize, depth: &str) -> String {
        let mut arguments = format!("{depth}, $P0");
        for bank in self.subs[sub].clone() {
            let bank = if bank != 'S' && self.random.u32(..12) == 0 { 'I' } else { bank };
            write!(arguments, ", {}", self.operand(bank)).unwrap();
        }
        arguments
    }

    fn sub(&mut self, sub: usize) -> String {
        let mut text = format!(".sub f{sub}\n.param int depth\n.param pmc array\n");
        let mut moves = String::from("$P0 = array\n$P1 = array\n");
        for (number, bank) in self.subs[sub].clone().into_iter().enumerate() {
            let name = ["int", "num", "string"]["INS".find(bank).unwrap()];
            writeln!(text, ".param {name} p{number}").unwrap();
            writeln!(moves, "{} = p{number}", self.register(bank)).unwrap();
        }
        let length =
            if self.random.bool() { self.random.usize(1..5) } else { self.random.usize(5..30) };
        let mut lines: Vec<String> = (0..length).map(|number| self.statement(number)).collect();
        for label in 0..LABELS {
            let at = self.random.usize(..=lines.len());
            lines.insert(at, format!("l{label}:"));
        }
        let result = self.pick(&["$I0", "$I1", "$N0", "", "$I0, $N1", "$I2", "$I3"]);
        format!("{text}{moves}{}\nout:\n.return ({result})\n.end\n", lines.join("\n"))
    }

    /// Fills in a template: `%I` is a register, `@I` a register or a constant, and `%L` a label.
    fn fill(&mut self, template: &str) -> String {
        let (mut text, mut chars) = (String::new(), template.chars());
        while let Some(next) = chars.next() {
            match (next, chars.clone().next()) {
                ('%', Some('L')) => write!(text, "l{}", self.random.usize(..LABELS)).unwrap(),
                ('%', Some(bank)) => text += &self.register(bank),
                ('@', Some(bank)) => text += &self.operand(bank),
                _ => {
                    text.push(next);
                    continue;
                }
            }
            chars.next();
        }
        text
    }

    fn statement(&mut self, number: usize) -> String {
        let burn = "get_static $I8, fuel\ndec $I8\nset_static fuel, $I8\nif $I8 < 0 goto out";
        let template = match self.random.u32(..24) {
            0..5 => format!(
                "{} %I, @I, @I",
                self.pick(&[
                    "add", "sub", "mul", "mod", "band", "bor", "bxor", "shl", "shr", "lsr", "and",
                    "or", "xor", "iseq", "isne", "islt", "isle"
                ])
            ),
            5 => format!(
                "$I7 = @I\nunless $I7 goto s{number}\n{} %I, @I, $I7\ns{number}:",
                self.pick(&["div", "fdiv", "cmod"])
            ),
            6 => self
                .pick(&[
                    "div %I, %I, 7",
                    "fdiv %I, %I, 8",
                    "fdiv %I, %I, 7",
                    "cmod %I, %I, 8",
                    "div %I, %I, -1",
                    "neg %I, @I",
                    "abs %I, @I",
                    "bnot %I, @I",
                    "not %I, @I",
                    "set %I, @I",
                ])
                .to_owned(),
            7 | 8 => format!("{} %N, @N, @N", self.pick(&["add", "sub", "mul", "mod"])),
            9 => self
                .pick(&[
                    "set %I, @N",
                    "set %N, @I",
                    "floor %I, @N",
                    "ceil %N, @N",
                    "sqrt %N, @N",
                    "neg %N, @N",
                    "abs %N, @N",
                    "div %N, @N, 3.0",
                    "sin %N, @N",
                    "isle %I, @N, @N",
                    "isne %I, @N, @N",
                    "get_static %N, shared",
                    "set_static shared, @N",
                ])
                .to_owned(),
            10 => self
                .pick(&[
                    "length %I, @S",
                    "set %S, @S",
                    "iseq %I, @S, @S",
                    "isne %I, @S, @S",
                    "set %S, @I",
                    "isnull %I, %S",
                    "band $I7, @I, 255\nchr %S, $I7",
                    "concat $S7, @S, 'xy'\nband $I7, @I, 1\nord %I, $S7, $I7",
                    "concat $S7, @S, 'xy'\nband $I7, @I, 1\nsubstr %S, $S7, $I7, 1",
                    "concat $S7, @S, @S\nconcat $S7, 'z'\nsubstr %S, $S7, 0, 50",
                ])
                .to_owned(),
            11..15 => format!(
                "band $I7, @I, 7\n{}",
                self.pick(&[
                    "set %I, %P[$I7]",
                    "set %N, %P[$I7]",
                    "set %P[$I7], @I",
                    "set %P[$I7], @N",
                    "set %I, %P[-1]",
                    "set %P[2], %I",
                    "elements %I, %P", "set $P1, $P0\nisa $I7, $P1, 'ResizableIntegerArray'\nunless $I7, out\npush $P1, @I",
                    "set $P7, %P[$I7]\nset %P[1], $P7"
                ])
            ),
            15 => format!(
                "$P7 = new '{}', 8\n{}",
                self.pick(&ARRAYS),
                self.pick(&["$P1 = $P7", "$P1 = $P7", "copy %P, $P7", "$P1 = clone $P0"])
            ),
            16..19 => format!(
                "{burn}\n{}",
                self.pick(&[
                    "lt @I, @I, %L",
                    "ne @I, @I, %L",
                    "le @N, @N, %L",
                    "not_lt @N, @N, %L",
                    "eq @S, @S, %L",
                    "if %I, %L",
                    "unless %N, %L",
                    "branch %L",
                    "set_addr $I7, %L\njump $I7"
                ])
            ),
            19..22 => {
                let sub = self.random.usize(..self.subs.len());
                let arguments = self.arguments(sub, "$I7");
                let callee =
                    if self.random.u32(..5) == 0 { "$P7".to_owned() } else { format!("f{sub}") };
                let receiver =
                    self.pick(&["%I = ", "%I = ", "%N = ", "", "(%I, %N) = ", ".tailcall "]);
                format!(
                    "{burn}\nunless depth goto s{number}\n$I7 = depth - 1\n$P7 = get_global 'f{sub}'\n{receiver}{callee}({arguments})\ns{number}:"
                )
            }
            22 if self.resumes && self.random.bool() => {
                "$P7 = new 'Continuation'\nset_label $P7, %L\nset_static back, $P7".to_owned()
            }
            22 if self.resumes => format!(
                "{burn}\nget_static $P7, back\nif_null $P7, s{number}\nif %I goto s{number}\n$P7()\ns{number}:"
            ),
            _ => self
                .pick(&[
                    "say %I",
                    "say %N",
                    "say %S",
                    "say %I",
                    "mod $I7, %I, 97\nsub $I7, 50\ndiv %I, 1, $I7",
                ])
                .to_owned(),
        };
        self.fill(&template)
    }
}
