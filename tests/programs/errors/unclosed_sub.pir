say 'outside'
.sub first
.sub second :mian
