# skua diff, on worlds and on replays.
include("${CMAKE_CURRENT_LIST_DIR}/expect.cmake")

function(expect_place)
  field(same BOOLEAN OFF)
  field(objects NUMBER 1 1e9)
  foreach(name object field a b)
    field(${name} STRING)
  endforeach()
endfunction()

skua(0 run ball.json --steps 0 --save start.world)
skua(0 diff ball.json start.world --json)
field(same BOOLEAN ON)
field(object ABSENT)

skua(0 run ball.json --steps 5 --save later.world --record ball.replay)
skua(3 diff start.world later.world)
skua(3 diff start.world later.world --json)
expect_place()
field(step_a NUMBER 0)
field(step_b NUMBER 5)

skua(0 diff ball.replay ball.replay --json)
field(same BOOLEAN ON)
field(state_tick ABSENT)

# These two have the same start. In the first, the ball was pushed between ticks 2 and 3, and tick 4 had an input.
skua(3 diff desync.replay steady.replay --json)
expect_place()
field(first_tick NUMBER 0)
field(last_tick NUMBER 5)
field(state_tick NUMBER 3)
field(input_tick NUMBER 4)
field(located_tick NUMBER 5)

skua(1 diff start.world missing.world)
skua(2 diff start.world)
