.sub main
	$I0 = concat $S0, 1
	$P0.open('file')
.end
