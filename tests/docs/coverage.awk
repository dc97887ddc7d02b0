# Usage, from the repository's root: awk -f blocks.awk -f coverage.awk TEST... PAGE...
#
# Fails on a block of a page that no test runs. What is not code, such as a message, is fenced as "text".

function all_lines_match(text, pattern,    lines, i) {
    for (i = split(text, lines, "\n") - 1; i; i--)
        if (lines[i] !~ pattern) return 0
    return 1
}

function is_asked_for(page, text,    key) {
    for (key in asked)
        if (index(page " " text, key) == 1) return 1
    return 0
}

function is_tested(page, kind, text) {
    if (kind == "text" || is_asked_for(page, text)) return 1
    # references.awk checks that the targets exist.
    if (kind ~ /^(sh|indented)$/ && all_lines_match(text, "^make( [^#&;|]*)?(#.*)?$")) return 1
    # js/test/docs.test.js
    if (page == "js/README.md" || page == "docs/javascript.md") return kind != "indented"
    if (page != "README.md" && page !~ /^docs\//) return 0
    # check-programs and check-commands
    return kind ~ /^(c|cpp)$/ || (kind == "json" && text ~ /^[^ ]/) || (kind != "indented" && text ~ /^\$ skua /) ||
           (kind == "indented" && all_lines_match(text, "^skua "))
}

function take_block(page, line, kind, text) {
    if (is_tested(page, kind, text)) return
    print page ":" line ": no test runs this block. See tests/docs/sample; fence what is not code as text" > "/dev/stderr"
    failed = 1
}

# sample PAGE 'START', or sample("PAGE", "START")
FILENAME !~ /\.md$/ && match($0, /sample( |\(")[^ ]*\.md( '[^']+|", "[^"]+)/) {
    call = substr($0, RSTART, RLENGTH)
    sub(/^sample( |\(")/, "", call)
    sub(/ '|", "/, " ", call)
    asked[call] = 1
}

END { exit failed }
