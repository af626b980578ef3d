//! What a language is: manifest, stages and cache.
