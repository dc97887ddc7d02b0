# Prints a scene of rooms with the same furniture: a gear, a pulley, a joint that breaks, a one-way shelf, a sensor
# and a bouncing ball that reports. Each room has another generator, on the ball or on the whole room.
function print_bodies(room, x) {
    printf "%s{\"type\": \"static\", \"position\": [%d, 0], \"shapes\": [\n", room ? "," : "", x
    print "  {\"type\": \"chain\", \"loop\": true, \"points\": [[-4, 9], [-4, 0], [4, 0], [4, 9]]},"
    print "  {\"type\": \"box\", \"size\": [3, 0.1], \"center\": [-2, 2], \"one_way\": [0, 1]},"
    print "  {\"type\": \"box\", \"size\": [8, 0.05], \"center\": [0, 1], \"sensor\": true}]},"
    printf "{\"position\": [%d, 0.5], \"velocity\": [%d, %d], \"bullet\": %s, \"shapes\": [{\"type\": \"circle\",\n",
        x - 2, room % 3 - 1, 7 + room, room % 4 ? "false" : "true"
    print "  \"radius\": 0.3, \"restitution\": 0.5, \"report_contacts\": true, \"report_hits\": true}]}"
    for (k = 0; k < 5; k++)
        printf ",{\"position\": [%d, %d], \"shapes\": [{\"type\": \"box\", \"size\": [0.%d, 0.5], %s}]}\n",
            x + k - 1, 3 + k % 2, 4 + k, k == 1 ? "\"sensor\": true, \"density\": 1" : "\"report_contacts\": true"
}

function print_joints(room, x, ground) {
    printf "%s{\"type\": \"revolute\", \"a\": %d, \"b\": %d, \"anchor\": [%d, 3], %s},\n",
        room ? "," : "", ground, ground + 2, x - 1, "\"motor\": {\"speed\": 1, \"max\": 2}"
    printf "{\"type\": \"%s\", \"a\": %d, \"b\": %d, \"anchor\": [%d, 4]},\n",
        room % 2 ? "prismatic" : "revolute", room % 3 ? ground : ground + 2, ground + 3, x
    printf "{\"type\": \"gear\", \"joint_a\": %d, \"joint_b\": %d, \"ratio\": %d.5},\n",
        5 * room, 5 * room + 1, room % 5 - 2
    printf "{\"type\": \"pulley\", \"a\": %d, \"b\": %d, \"anchor_a\": [%d, 3], \"anchor_b\": [%d, 4],\n",
        ground + 4, ground + 5, x + 1, x + 2
    printf "  \"ground_a\": [%d, 8], \"ground_b\": [%d, 8], \"ratio\": 1.%d, \"rigid\": %s},\n",
        x + 1, x + 3, room % 7, room % 2 ? "true" : "false"
    printf "{\"type\": \"revolute\", \"a\": %d, \"b\": %d, \"anchor\": [%d.5, 3], \"break_force\": %d}\n",
        ground, ground + 6, x + 2, 3 + room % 9
}

function print_force(room, x, scope) {
    scope = room % 2 ? sprintf("\"body\": %d", 7 * room + 1) : sprintf("\"region\": [[%d, 0], [%d, 3.5]]", x - 4, x + 4)
    printf "%s{%s, \"type\": " forces[int(room / 2)] "}\n", room ? "," : "", scope, x
}

BEGIN {
    forces[0] = "\"gravity\", \"acceleration\": [1, -4], \"replaces_gravity\": true"
    forces[1] = "\"drag\", \"linear\": 0.1, \"quadratic\": 0.05"
    forces[2] = "\"wind\", \"velocity\": [3, 1], \"quadratic\": 0.1"
    forces[3] = "\"thrust\", \"force\": [0, 1], \"offset\": [0.05, 0]"
    forces[4] = "\"spring\", \"anchor\": [%d, 5], \"length\": 2, \"stiffness\": 3, " \
        "\"damping\": 0.1, \"offset\": [0.1, 0]"
    forces[5] = "\"bungee\", \"anchor\": [%d, 5], \"length\": 3, \"stiffness\": 9"
    forces[6] = "\"attractor\", \"anchor\": [%d, 2], \"strength\": 20, \"falloff\": 2, \"length\": 1"
    forces[7] = "\"buoyancy\", \"density\": 2, \"linear\": 3, \"velocity\": [0.5, 0]"
    forces[8] = "\"flight\", \"engine\": true, \"pitch\": 0.1"
    rooms = 18
    print "{\"skua\": 1, \"world\": {\"report_moves\": true, \"hit_threshold\": 0.5}, \"bodies\": ["
    for (i = 0; i < rooms; i++) print_bodies(i, 10 * i + 10)
    print "], \"joints\": ["
    for (i = 0; i < rooms; i++) print_joints(i, 10 * i + 10, 7 * i)
    print "], \"forces\": ["
    for (i = 0; i < rooms; i++) print_force(i, 10 * i + 10)
    print "]}"
}
