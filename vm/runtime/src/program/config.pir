# The facts about this build and platform, as a hash.

.include 'iglobals.pasm'

.sub _config
    $P0 = getinterp
    $P0 = $P0[.IGLOBALS_CONFIG_HASH]
    .return ($P0)
.end
