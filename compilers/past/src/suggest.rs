//! Suggestions for misspelt names.

/// The words "; did you mean `x`?" for the candidate nearest to `name`, or nothing if none is near.
pub fn did_you_mean<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    const LONGEST: usize = 64;
    let allowed = (name.len() / 3).min(2);
    let close_in_length =
        |candidate: &&str| name.len() <= LONGEST && candidate.len().abs_diff(name.len()) <= allowed;
    let ranked = candidates.into_iter().filter(close_in_length);
    let nearest = ranked.map(|each| (strsim::osa_distance(name, each), each)).min();
    match nearest {
        Some((distance, nearest)) if distance <= allowed => format!("; did you mean `{nearest}`?"),
        _ => String::new(),
    }
}
