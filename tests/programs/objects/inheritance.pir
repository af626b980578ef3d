# C3 order, the order of initializers, and attributes that share a name.
.include 'attempt.inc'

.sub main :main
    .local pmc vehicle, boat, car, amphibian, duck
    vehicle = newclass 'Vehicle'
    addattribute vehicle, 'speed'
    boat = subclass vehicle, 'Boat'
    addattribute boat, 'speed'
    car = subclass vehicle, 'Car'
    amphibian = subclass boat, 'Amphibian'
    addparent amphibian, car
    $P0 = inspect amphibian, 'all_parents'
    $S0 = join ' ', $P0
    say $S0

    duck = new amphibian
    duck.'move'()
    duck.'honk'()
    $P0 = box 8
    setattribute duck, 'speed', $P0
    $P0 = box 50
    setattribute duck, ['Vehicle'], 'speed', $P0
    $P0 = getattribute duck, ['Boat'], 'speed'
    say $P0
    $P0 = getattribute duck, ['Vehicle'], 'speed'
    say $P0

    .attempt({$P0 = getattribute duck, 'wings'})
    .attempt({duck.'fly'()})
    .attempt({addattribute amphibian, 'wings'})
    .attempt({addparent vehicle, car})
    .attempt({$P0 = newclass 'Car'})
    $P1 = subclass vehicle, 'Muddle'
    .attempt({addparent $P1, car})
.end

.namespace ['Vehicle']
.sub init :vtable
    say "a vehicle"
.end
.sub move :method
    say "moves"
.end
.sub honk :method
    say "silence"
.end

.namespace ['Boat']
.sub init :vtable
    say "a boat"
.end

.namespace ['Car']
.sub init :vtable
    say "a car"
.end
.sub honk :method
    say "beep"
.end
