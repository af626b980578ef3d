//! Tree transforms from matches to PAST.
