# Nested local calls share the frame, and keep their return addresses in an array.
    new P0, ['ResizableIntegerArray']
    set I0, 3
    local_branch P0, count
    say "back"
    end

count:
    say I0
    dec I0
    unless I0, done
    local_branch P0, count
    say "unwinding"
done:
    local_return P0
