# Arrays: the product of two matrices held as arrays of rows. Prints a checksum.

.const int SIZE = 560

.sub matrix
    .param int stride
    .local pmc rows, row
    .local int i, j
    rows = new 'FixedPMCArray', SIZE
    i = 0
  next_row:
    row = new 'FixedFloatArray', SIZE
    j = 0
  next_element:
    $I0 = i * stride
    $I0 += j
    $I0 %= 17
    $N0 = $I0
    $N0 /= 8.0
    row[j] = $N0
    inc j
    if j < SIZE goto next_element
    rows[i] = row
    inc i
    if i < SIZE goto next_row
    .return (rows)
.end

.sub main :main
    .local pmc a, b, product, left, row
    .local int i, j, k
    .local num total, sum
    a = matrix(3)
    b = matrix(5)
    product = new 'FixedPMCArray', SIZE
    total = 0.0
    i = 0
  next_row:
    left = a[i]
    row = new 'FixedFloatArray', SIZE
    j = 0
  next_element:
    sum = 0.0
    k = 0
  next_term:
    $N0 = left[k]
    $P0 = b[k]
    $N1 = $P0[j]
    $N0 *= $N1
    sum += $N0
    inc k
    if k < SIZE goto next_term
    row[j] = sum
    total += sum
    inc j
    if j < SIZE goto next_element
    product[i] = row
    inc i
    if i < SIZE goto next_row

    $I0 = SIZE - 1
    row = product[$I0]
    $N0 = row[$I0]
    total += $N0
    total *= 64.0
    $I0 = total
    say $I0
.end
