//! The built-in functions, which turn the user's text into atoms and import modules.
//!
//! An atom keeps the span of its text, so a bad literal is reported where the user wrote it.

use std::num::IntErrorKind;

use pct_past::{Node, NodeId, unescape};
use pct_source::{Diagnostic, Span, error};

use super::{Evaluator, Frame, Outcome, Value};
use crate::program::{Builtin, Place};

impl Evaluator<'_> {
    pub(super) fn builtin(
        &mut self,
        builtin: Builtin,
        arguments: &[NodeId],
        place: &Place,
        frame: &Frame,
    ) -> Outcome {
        let Some((first, rest)) = arguments.split_first() else { return Ok(Value::Nothing) };
        let (texts, span) = match builtin {
            Builtin::Join => (arguments, frame.span()),
            _ => (&arguments[..1], self.tree.span(*first)),
        };
        let text = self.joined(texts, place, frame);
        let atom = match builtin {
            Builtin::Join => Ok(Node::Str(text.into())),
            Builtin::ToName => Ok(Node::Name(text.as_str().into())),
            Builtin::ToInt => match rest.first().map(|&radix| self.tree.node(radix)) {
                None => integer(&text, 10, span),
                Some(&Node::Int(radix @ 2..=36)) => integer(&text, radix as u32, span),
                Some(_) => {
                    let fault = |span| error(span, "this is not a radix", "expected 2 to 36");
                    return Ok(self.fault(frame, place, fault));
                }
            },
            Builtin::ToNum => match text.replace('_', "").parse::<f64>() {
                Ok(value) if value.is_finite() => Ok(Node::Num(value)),
                Ok(_) => Err(error(span, "this number is too large", "expected less than 1.8e308")),
                Err(_) => Err(error(span, "this is not a number", "expected decimal digits")),
            },
            Builtin::Unescape => unescape(&text).map(|text| Node::Str(text.into())).map_err(|at| {
                let escape = text[at..].chars().take(2).map(char::len_utf8).sum::<usize>();
                let start = span.start as usize + at;
                let as_written = span.range().len() == text.len();
                let span =
                    if as_written { Span::new(span.file, start..start + escape) } else { span };
                error(span, "unknown escape", r"expected one such as \n, \\, \x1b or \u{263a}")
            }),
            Builtin::Import => return self.import(&text, span),
        };
        Ok(match atom {
            Ok(atom) => Value::Node(self.tree.add(atom, span)),
            Err(error) => {
                self.errors.push(error);
                Value::Nothing
            }
        })
    }

    fn import(&mut self, name: &str, span: Span) -> Outcome {
        match self.driver.import(name, span) {
            Ok(Some(module)) => return self.document(&module),
            Ok(None) => {}
            Err(errors) => self.errors.extend(errors),
        }
        Ok(Value::Nothing)
    }

    /// The texts of `atoms`, one after another.
    pub(super) fn joined(&mut self, atoms: &[NodeId], place: &Place, frame: &Frame) -> String {
        let mut joined = String::new();
        for &atom in atoms {
            match self.tree.node(atom) {
                Node::Str(text) => joined += text,
                Node::Name(name) => joined += &name.text,
                Node::Int(value) => joined += &value.to_string(),
                Node::Num(value) => joined += &value.to_string(),
                Node::List(..) => {
                    let expected = "expected text, as `~` gives";
                    self.fault(frame, place, |span| error(span, "this is given a list", expected));
                }
            }
        }
        joined
    }
}

/// In a radix other than ten a literal is a pattern of bits, and may set the sign bit.
fn integer(text: &str, radix: u32, span: Span) -> Result<Node, Diagnostic> {
    let digits = text.replace('_', "");
    let bits = || u64::from_str_radix(&digits, radix).ok().filter(|_| radix != 10);
    let value = i64::from_str_radix(&digits, radix);
    value.or_else(|fault| bits().map(u64::cast_signed).ok_or(fault)).map(Node::Int).map_err(
        |fault| {
            if matches!(fault.kind(), IntErrorKind::PosOverflow | IntErrorKind::NegOverflow) {
                error(span, "this integer is too large", "expected one that fits in 64 bits")
            } else {
                error(span, "this is not an integer", format!("expected digits of base {radix}"))
            }
        },
    )
}
