//! What a language decides for itself: which conversions happen unasked, and its own words.

use std::sync::Arc;

use crate::types::Type;

/// Where a value meets the type that is wanted of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Site {
    /// As an argument or a returned value.
    Call,
    Elsewhere,
}

#[derive(Debug, Default)]
pub(crate) struct Policy {
    pub strict: bool,
    pub implicit: Vec<(Type, Type, Site)>,
    pub number_format: Option<Arc<str>>,
    pub words: Vec<(Arc<str>, Arc<str>)>,
}

impl Policy {
    /// Whether `from` converts to `to` unasked.
    pub fn allows(&self, from: Type, to: Type, site: Site) -> bool {
        from == to
            || from == Type::NEVER
            || to == Type::NEVER
            || (from, to) == (Type::INT, Type::NUM)
            || (from.is_dynamic() && !to.is_scalar())
            || (to.is_dynamic() && !from.is_scalar())
            || (!self.strict && from.is_scalar() == to.is_scalar() && !to.is_array())
            || (!self.strict && (from.is_dynamic() || to.is_dynamic()))
            || self.implicit.contains(&(from, to, Site::Elsewhere))
            || self.implicit.contains(&(from, to, site))
    }

    /// How bad a fit an argument of type `from` is for a parameter of type `to`. The overload
    /// with the lowest sum is called, so what can lose information costs most.
    pub fn cost(&self, from: Type, to: Type) -> Option<u32> {
        self.allows(from, to, Site::Call).then(|| match (from, to) {
            _ if from == to || from == Type::NEVER => 0,
            (Type::INT, Type::NUM) => 1,
            _ if to.is_dynamic() => 2,
            (_, Type::NUM | Type::STR) => 3,
            _ => 4,
        })
    }

    /// The language's word for what PAST calls `ours`.
    pub fn word<'a>(&'a self, ours: &'a str) -> &'a str {
        self.words.iter().find(|(word, _)| **word == *ours).map_or(ours, |(_, theirs)| theirs)
    }

    /// A type as messages write it.
    pub fn spell(&self, ty: Type) -> String {
        self.word(ty.base.name()).to_owned() + &"[]".repeat(ty.dimensions.into())
    }
}
