=head1 Heredocs and Pod

Pod may stand between subs and between statements.

=cut

.sub main :main
    print <<'RAW'
\t stays # and so does this
=head1 This is text, not Pod
RAW

=for comment
    say 'never'
=cut

    twice(<<"COOKED", '--') # the line goes on
a\tb
COOKED
.end

.sub twice
    .param string text
    .param string separator
    print text
    say separator
    print text
.end
