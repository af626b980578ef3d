//! The Jako language.
