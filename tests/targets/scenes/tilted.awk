# Prints a pile of boxes that each have an angle and a centre of their own, with bullets fired into it. Placing their
# corners and casting against them are scalar 2D rotations, which a vectoriser may turn into fused instructions.
BEGIN {
    print "{\"skua\": 1, \"world\": {\"gravity\": [0, -10]}, \"bodies\": ["
    print "{\"type\": \"static\", \"shapes\": [{\"type\": \"box\", \"size\": [40, 1], \"angle\": 0.03}]}"
    for (i = 1; i <= 20; i++) {
        printf ",{\"position\": [0.%d, %d.5], \"shapes\": [{\"type\": \"box\", \"size\": [0.9, 0.%d],\n", i % 7, i, 31 + i
        printf "  \"center\": [0.1, 0.0%d], \"angle\": %d.%d}]}\n", i % 9, i % 3, 13 * i
    }
    for (i = 1; i <= 4; i++) {
        printf ",{\"position\": [-9, 1.%d], \"velocity\": [90, -%d], \"bullet\": true, \"create_at\": %d,\n", i, i, 60 * i
        printf "  \"shapes\": [{\"type\": \"box\", \"size\": [0.3, 0.1], \"angle\": 0.%d, \"density\": 9}]}\n", 2 * i
    }
    print "]}"
}
