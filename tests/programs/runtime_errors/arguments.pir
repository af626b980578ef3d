.sub pair
    .param int first
    .param int second
.end

.sub main :main
    pair(1)
.end
