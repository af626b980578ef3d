//! The types of PAST.

/// A type with its array dimensions taken off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Base {
    /// No value.
    Void,
    /// The type of what never gives its value: a jump, or something already reported as wrong.
    /// It fits anywhere, so one mistake makes one error.
    Never,
    Int,
    Num,
    Str,
    /// Any value, told apart at run time. Numbers and strings in it are immutable.
    Any,
    /// A reference to something mutable. Assigning a number or a string changes that thing.
    Object,
}

impl Base {
    /// Those that a program can name.
    pub const NAMED: [Base; 6] =
        [Self::Void, Self::Int, Self::Num, Self::Str, Self::Any, Self::Object];

    pub fn name(self) -> &'static str {
        ["void", "never", "int", "num", "str", "any", "object"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Type {
    pub base: Base,
    pub dimensions: u8,
}

impl Type {
    pub const VOID: Self = Self::plain(Base::Void);
    pub const NEVER: Self = Self::plain(Base::Never);
    pub const INT: Self = Self::plain(Base::Int);
    pub const NUM: Self = Self::plain(Base::Num);
    pub const STR: Self = Self::plain(Base::Str);
    pub const ANY: Self = Self::plain(Base::Any);
    pub const OBJECT: Self = Self::plain(Base::Object);

    pub const fn plain(base: Base) -> Self {
        Self { base, dimensions: 0 }
    }

    pub const fn vector(base: Base) -> Self {
        Self { base, dimensions: 1 }
    }

    /// The type of an array's elements.
    pub fn element(self) -> Option<Self> {
        Some(Self { dimensions: self.dimensions.checked_sub(1)?, ..self })
    }

    pub fn is_array(self) -> bool {
        self.dimensions > 0
    }

    pub fn is_number(self) -> bool {
        matches!(self, Self::INT | Self::NUM)
    }

    pub fn is_scalar(self) -> bool {
        self.is_number() || self == Self::STR
    }

    /// Whether only the running program knows what a value of this type is.
    pub fn is_dynamic(self) -> bool {
        matches!(self, Self::ANY | Self::OBJECT)
    }
}
