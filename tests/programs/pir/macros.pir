# Arguments in braces, private labels, constants, and macros from another file.
.include 'macros.inc'
.macro_const COUNT 2
.macro_const INDEX $I9

.sub main :main
    .times(.INDEX, .COUNT, {
        .times($I1, 3, {
            print .INDEX
            print $I1
            print ' '
        })
        .rule
    })
.end
