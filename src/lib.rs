//! pct.
