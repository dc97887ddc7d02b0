# Prints the one block that begins with `start`. See the script `sample`.

function take_block(page, line, kind, text) {
    if (index(text, start) == 1 && ++count == 1) printf "%s", text
}

END {
    if (count != 1) print ARGV[1] ": " count + 0 " samples begin with '" start "', not one" > "/dev/stderr"
    exit count != 1
}
