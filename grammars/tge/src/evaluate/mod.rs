//! Runs a transform over a tree of matches.
//!
//! Evaluation is on demand and from the top: a match becomes PAST when a template uses it, under
//! the `$*variables` then in force. Errors are collected, and evaluation goes on to find more.

mod builtin;
mod expression;

use foldhash::HashMap;
use pct_past::{MAX_DEPTH, NodeId, Op, Tree, descend, too_deep};
use pct_pge::{CaptureId, Match};
use pct_source::{Diagnostic, Diagnostics, FileId, Span, error, note_at};

use crate::program::{PAST, Place, Transform};

/// A transform that uses a child twice at every level takes exponential time. It is stopped after
/// this many runs for each match, beyond [`FREE_RUNS`].
const RUNS_PER_MATCH: usize = 100;
const FREE_RUNS: usize = 1_000_000;

/// A parsed file.
#[derive(Debug)]
pub struct Document {
    /// The file.
    pub file: FileId,
    /// Its matches, by the grammar that the transform was compiled for.
    pub matches: pct_pge::Tree,
}

/// What a transform may ask of whoever runs it.
pub trait Driver {
    /// Finds and parses the module `name`, which is asked for `at`. Gives `None` if it has been
    /// imported before.
    fn import(&mut self, name: &str, at: Span) -> Result<Option<Document>, Diagnostics>;

    /// The transform's own source. It is wanted only when the transform is at fault.
    fn transform_file(&mut self) -> FileId;
}

impl Transform {
    /// Transforms `document` into a `(unit …)`.
    pub fn run(&self, document: &Document, driver: &mut dyn Driver) -> Result<Tree, Diagnostics> {
        let mut evaluator = Evaluator {
            transform: self,
            driver,
            tree: Tree::default(),
            errors: Vec::new(),
            context: Context::default(),
            locals: Vec::new(),
            memo: HashMap::default(),
            serial: 0,
            depth: 0,
            runs_left: FREE_RUNS,
        };
        let _stopped = evaluator.unit(document);
        let Evaluator { tree, mut errors, .. } = evaluator;
        errors.dedup();
        if errors.is_empty() { Ok(tree) } else { Err(errors) }
    }
}

#[derive(Clone, Debug)]
enum Value {
    /// A capture that did not match, or a body with no result. A list leaves it out.
    Nothing,
    Bool(bool),
    /// The index of a match of the current document.
    Match(usize),
    Node(NodeId),
    /// Never nested, and without `Nothing`.
    List(Vec<Value>),
}

impl Value {
    fn is_true(&self) -> bool {
        !matches!(self, Self::Bool(false)) && !self.items().is_empty()
    }

    /// The value as a list.
    fn items(&self) -> &[Value] {
        match self {
            Self::Nothing => &[],
            Self::List(items) => items,
            one => std::slice::from_ref(one),
        }
    }
}

/// A limit has been reached and reported, and evaluation cannot go on.
struct Stop;

type Outcome<T = Value> = Result<T, Stop>;

/// The values of the `$*variables`.
#[derive(Default)]
struct Context {
    values: Vec<Value>,
    /// Differs between contexts that may differ.
    serial: u32,
}

/// One run of a transform or a def.
#[derive(Clone, Copy)]
struct Frame<'d> {
    file: FileId,
    matches: &'d pct_pge::Tree,
    current: Match<'d>,
    /// Where its `$variables` start in [`Evaluator::locals`].
    base: usize,
    /// The mark of its `%names`.
    mark: u32,
}

impl Frame<'_> {
    fn span(&self) -> Span {
        Span::new(self.file, self.current.range())
    }
}

struct Evaluator<'a> {
    transform: &'a Transform,
    driver: &'a mut dyn Driver,
    tree: Tree,
    errors: Diagnostics,
    context: Context,
    locals: Vec<Value>,
    /// Attributes by context, match and attribute. `past` is made afresh for each use instead,
    /// so that two copies of a subtree have different `%names`.
    memo: HashMap<(u32, usize, usize), Value>,
    serial: u32,
    depth: u32,
    runs_left: usize,
}

impl Evaluator<'_> {
    fn unit(&mut self, document: &Document) -> Outcome<()> {
        let frame = self.root_frame(document);
        let mut statements = Vec::new();
        if let Some(policy) = &self.transform.policy {
            let policy = self.evaluate(policy, &frame)?;
            self.append(&mut statements, &policy, &frame, &(0..0));
        }
        let program = self.document(document)?;
        self.append(&mut statements, &program, &frame, &(0..0));
        self.tree.list(Op::Unit, statements, frame.span());
        Ok(())
    }

    fn root_frame<'d>(&mut self, Document { file, matches }: &'d Document) -> Frame<'d> {
        let (base, mark) = (self.locals.len(), self.next_serial());
        Frame { file: *file, matches, current: matches.root(), base, mark }
    }

    /// The PAST of a whole file, which starts from the initial context wherever it is imported.
    fn document(&mut self, document: &Document) -> Outcome {
        self.runs_left += RUNS_PER_MATCH * document.matches.index_bound();
        let frame = self.root_frame(document);
        let fresh = Context { values: Vec::new(), serial: self.next_serial() };
        let outer = std::mem::replace(&mut self.context, fresh);
        for initial in &self.transform.contexts {
            let value = self.forced(initial, &frame)?;
            self.context.values.push(value);
        }
        let past = self.attribute(PAST, frame.current.index(), &frame);
        self.context = outer;
        past
    }

    fn next_serial(&mut self) -> u32 {
        self.serial += 1;
        self.serial
    }

    /// The value of `attribute` for the match at `index`.
    fn attribute(&mut self, attribute: usize, index: usize, outer: &Frame) -> Outcome {
        let key = (self.context.serial, index, attribute);
        if attribute != PAST
            && let Some(known) = self.memo.get(&key)
        {
            return Ok(known.clone());
        }
        let (current, base, mark) =
            (outer.matches.at(index), self.locals.len(), self.next_serial());
        let frame = Frame { current, base, mark, ..*outer };
        if self.depth == MAX_DEPTH || self.runs_left == 0 {
            return Err(self.stop(frame.span()));
        }
        self.runs_left -= 1;
        self.depth += 1;
        let value = descend(|| self.first_case(attribute, &frame))?;
        self.depth -= 1;
        if attribute != PAST {
            self.memo.insert(key, value.clone());
        }
        Ok(value)
    }

    fn first_case(&mut self, attribute: usize, frame: &Frame) -> Outcome {
        let transform = self.transform;
        for case in transform.attributes[attribute].cases_for(frame.current.rule()) {
            let case = &transform.cases[case];
            if case.guard.as_ref().map_or(Ok(true), |guard| self.holds(guard, frame))? {
                return self.forced(&case.body, frame);
            }
        }
        let mut children = frame.current.children().filter(|it| it.captured_as() != CaptureId::SYM);
        if let (Some(lone), None) = (children.next(), children.next()) {
            return self.attribute(attribute, lone.index(), frame);
        }
        Ok(self.uncovered(attribute, frame))
    }

    #[cold]
    fn uncovered(&mut self, attribute: usize, frame: &Frame) -> Value {
        let (attribute, rule) =
            (&self.transform.attributes[attribute].name, frame.current.rule_name());
        let message = format!("the rule `{rule}` has no `{attribute}` transform");
        self.errors.push(error(frame.span(), message, "expected one child to stand for it"));
        Value::Nothing
    }

    #[cold]
    fn stop(&mut self, span: Span) -> Stop {
        self.errors.push(if self.runs_left == 0 {
            let expected = format!("expected at most {RUNS_PER_MATCH} runs for each match");
            error(span, "the transform repeats too much work", expected)
        } else {
            too_deep(span)
        });
        Stop
    }

    /// Reports a mistake of the transform at `place`. After an error in the user's program values
    /// may be missing, so nothing more is said then.
    #[cold]
    fn fault(
        &mut self,
        frame: &Frame,
        place: &Place,
        make: impl FnOnce(Span) -> Diagnostic,
    ) -> Value {
        if self.errors.is_empty() {
            let file = self.driver.transform_file();
            let fault = make(Span { file, start: place.start, end: place.end });
            self.errors.push(fault.with_label(note_at(frame.span(), "while transforming this")));
        }
        Value::Nothing
    }
}
