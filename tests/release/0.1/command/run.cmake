# skua run, and what comes before a command. The JavaScript package's skua must pass this too.
include("${CMAKE_CURRENT_LIST_DIR}/expect.cmake")

skua(0 --version)
expect(output MATCHES "^skua [0-9]+[.][0-9]+[.][0-9]+")
foreach(words --help -h help "help;run" "run;--help" "run;-h")
  skua(0 ${words})
  expect(output MATCHES "run")
endforeach()
skua(2)
skua(2 no-such-command)

skua(0 run ball.json --steps 30 --json)
expect_half_a_second()
field(save_ms ABSENT)

skua(0 run --threads=2 --lanes 4 --rollback 3 --steps=30 --json -- - STDIN ball.json)
field(hash HASH ${hash})
field(save_ms NUMBER 0 1e9)
field(restore_ms NUMBER 0 1e9)
field(snapshot_bytes NUMBER 1 1e9)

# Reports are one to a line.
skua(0 run ball.json --steps 30 --every 20 --json)
expect(output MATCHES "^[^\n]+\n[^\n]+\n$")
string(REGEX MATCH "[^\n]+\n$" last "${output}")
string(REGEX MATCH "^[^\n]+" output "${output}")
field(step NUMBER 20)
set(output "${last}")
field(hash HASH ${hash})

skua(0 run ball.json --steps 10 --save ten.world --record ten.replay --keyframe-every 5)
expect(output MATCHES "ball")
file(READ "${work}/ten.replay" start LIMIT 8 HEX)
expect(start STREQUAL "89534b5541524550")
skua(0 run ten.world --steps 20 --json)
field(step NUMBER 30)
field(hash HASH ${hash})

foreach(name everything.json everything.world museum.world export.json utf-16.json)
  skua(0 run ${name} --steps 1 --json)
  field(bodies.0.index NUMBER 0)
endforeach()

file(WRITE "${work}/bad.json" "{")
skua(1 run bad.json --steps 1)
skua(1 run missing.json --steps 1)
skua(2 run ball.json)
skua(2 run ball.json --steps -1)
