//! Perl 6 rules, compiled to matcher programs.
