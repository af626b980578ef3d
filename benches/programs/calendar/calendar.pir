# Calls: small helper subs walk the calendar month by month, counting each Friday the 13th.

.const int YEARS = 1600000
.const int FRIDAY = 4

.sub divides
    .param int divisor
    .param int n
    $I0 = n % divisor
    $I0 = iseq $I0, 0
    .return ($I0)
.end

.sub is_leap
    .param int year
    $I0 = divides(4, year)
    unless $I0 goto common
    $I0 = divides(100, year)
    unless $I0 goto leap
    $I0 = divides(400, year)
    unless $I0 goto common
  leap:
    .return (1)
  common:
    .return (0)
.end

.sub days_in
    .param int month
    .param int year
    if month == 2 goto february
    if month == 4 goto short
    if month == 6 goto short
    if month == 9 goto short
    if month == 11 goto short
    .return (31)
  short:
    .return (30)
  february:
    $I0 = is_leap(year)
    if $I0 goto leap
    .return (28)
  leap:
    .return (29)
.end

.sub weekday_after
    .param int weekday
    .param int days
    $I0 = weekday + days
    $I0 %= 7
    .return ($I0)
.end

.sub main :main
    .local int weekday, fridays, year, month
    weekday = 0
    fridays = 0
    year = 1
  next_year:
    month = 1
  next_month:
    $I0 = weekday_after(weekday, 12)
    if $I0 != FRIDAY goto counted
    inc fridays
  counted:
    $I0 = days_in(month, year)
    weekday = weekday_after(weekday, $I0)
    inc month
    if month <= 12 goto next_month
    inc year
    if year <= YEARS goto next_year
    say fridays
.end
