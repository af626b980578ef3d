-- Calls: small helper functions walk the calendar month by month, counting each Friday the 13th.

local YEARS, FRIDAY = 1600000, 4

local function divides(divisor, n)
  return n % divisor == 0
end

local function is_leap(year)
  return divides(4, year) and (not divides(100, year) or divides(400, year))
end

local function days_in(month, year)
  if month == 2 then return is_leap(year) and 29 or 28 end
  if month == 4 or month == 6 or month == 9 or month == 11 then return 30 end
  return 31
end

local function weekday_after(weekday, days)
  return (weekday + days) % 7
end

local weekday, fridays = 0, 0
for year = 1, YEARS do
  for month = 1, 12 do
    if weekday_after(weekday, 12) == FRIDAY then fridays = fridays + 1 end
    weekday = weekday_after(weekday, days_in(month, year))
  end
end
print(string.format("%d", fridays))
