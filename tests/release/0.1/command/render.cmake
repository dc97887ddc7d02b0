# skua render. Its pictures may change, but not their size or the classes of their elements.
include("${CMAKE_CURRENT_LIST_DIR}/expect.cmake")

skua(0 render ball.json)
file(READ "${work}/ball.svg" usual)
expect(usual MATCHES "<svg[^>]* width=.1280.")
foreach(class static awake asleep joint grid scale)
  expect(usual MATCHES "class=.${class}.")
endforeach()

skua(0 render ball.json --steps 20 --trails --names --contacts --centers --bounds --forces -o -)
foreach(class trail name contact center bounds force)
  expect(output MATCHES "class=.${class}." AND NOT usual MATCHES "class=.${class}.")
endforeach()

skua(0 render - --no-joints --plain --width 300 --height 200 --threads 2 --lanes 4 --output small.svg STDIN ball.json)
file(READ "${work}/small.svg" output)
expect(output MATCHES "<svg[^>]* width=.300." AND output MATCHES "<svg[^>]* height=.200.")
expect(NOT output MATCHES "class=.(joint|grid|scale).")

# Only what is in view is named.
skua(0 render ball.json --names --view 3,-1,7,2 -o -)
expect(output MATCHES ">crate<" AND NOT output MATCHES ">arm<")
skua(0 render ball.json --names --focus arm --span 3 -o -)
expect(output MATCHES ">arm<" AND NOT output MATCHES ">crate<")
skua(0 render ball.json --names --focus 3 --span 50 -o -)
expect(output MATCHES ">arm<" AND output MATCHES ">crate<")

skua(1 render missing.json)
skua(2 render ball.json --view 1,2)
