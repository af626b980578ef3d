//! The value word, allocation and the collector.
