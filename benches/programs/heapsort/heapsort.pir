# Arrays: heapsort of pseudo-random integers. Prints a hash of the sorted array.

.const int COUNT = 1000000

# Moves the value at `parent` down to its place in the heap of elements 1 to `size`.
.sub sift
    .param pmc heap
    .param int parent
    .param int size
    .local int value, child
    value = heap[parent]
  descend:
    child = parent * 2
    if child > size goto settle
    if child == size goto compare
    $I0 = heap[child]
    $I1 = child + 1
    $I2 = heap[$I1]
    if $I0 >= $I2 goto compare
    child = $I1
  compare:
    $I0 = heap[child]
    if value >= $I0 goto settle
    heap[parent] = $I0
    parent = child
    goto descend
  settle:
    heap[parent] = value
.end

.sub main :main
    .local pmc values
    .local int seed, i, largest, hash
    $I0 = COUNT + 1
    values = new 'FixedIntegerArray', $I0
    seed = 1
    i = 1
  fill:
    seed *= 48271
    seed %= 2147483647
    values[i] = seed
    inc i
    if i <= COUNT goto fill

    i = COUNT / 2
  build:
    sift(values, i, COUNT)
    dec i
    if i >= 1 goto build
    i = COUNT
  extract:
    largest = values[1]
    $I0 = values[i]
    values[1] = $I0
    values[i] = largest
    dec i
    sift(values, 1, i)
    if i >= 2 goto extract

    hash = 0
    i = 1
  mix:
    hash *= 31
    $I0 = values[i]
    hash += $I0
    hash %= 1000000007
    inc i
    if i <= COUNT goto mix
    say hash
.end
