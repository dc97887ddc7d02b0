# skua scale: 10 g at 400 m/s has 800 J, as has 4 kg at 20 m/s.
include("${CMAKE_CURRENT_LIST_DIR}/expect.cmake")

skua(0 scale --mass 0.01 --speed 400 --to 20)
skua(0 scale --mass 0.01 --speed 400 --to 20 --json)
field(mass NUMBER 3.999 4.001)
field(energy NUMBER 799.9 800.1)
field(speed_ratio NUMBER 0.0499 0.0501)
field(gravity_scale_same_time NUMBER 0.0499 0.0501)
field(gravity_scale_same_path NUMBER 0.00249 0.00251)
skua(2 scale --mass 0.01 --speed 400)
