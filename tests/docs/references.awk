# Usage, from the repository's root: awk -f references.awk Makefile SOURCE... PAGE...
#
# Checks that what the pages refer to exists: relative links, their anchors, make targets, and names that start with
# skua_ or SKUA_, which must be words of some source. Also that the README links to every page of the manual.

function complain(place, message) {
    print place ": " message > "/dev/stderr"
    failed = 1
}

# Puts each match of the pattern into `found`, and returns how many there are.
function find_all(text, pattern, found,    count) {
    for (count = 0; match(text, pattern); text = substr(text, RSTART + RLENGTH))
        found[++count] = substr(text, RSTART, RLENGTH)
    return count
}

# As GitHub makes them.
function anchor_of(heading) {
    sub(/^#+ /, "", heading)
    gsub(/[^A-Za-z0-9 _-]/, "", heading)
    gsub(/ /, "-", heading)
    return tolower(heading)
}

function resolve(link,    path) {
    if (link ~ /^#/) return FILENAME link
    path = FILENAME
    sub(/[^\/]*$/, "", path)
    path = path link
    while (sub(/[^\/.]+\/\.\.\//, "", path)) continue
    return path
}

BEGIN { NAME = "(skua|SKUA)_[A-Za-z0-9_]*[A-Za-z0-9]_?" }

FILENAME == "Makefile" && /^[a-z0-9-]+:/ { targets[substr($1, 1, index($1, ":") - 1)] = 1 }

FILENAME !~ /\.md$/ {
    for (i = find_all($0, NAME, found); i; i--) names = names " " found[i] " "
    next
}

FNR == 1 { pages[FILENAME] = 1; fenced = 0 }

{
    here = FILENAME ":" FNR
    # A name that ends in an underscore stands for all that start so.
    for (i = find_all($0, NAME, found); i; i--)
        if (!index(names, " " found[i] (found[i] ~ /_$/ ? "" : " "))) complain(here, "nothing is named " found[i])
}

$1 ~ /^```/ { fenced = !fenced; next }

{
    for (i = find_all($0, (fenced ? "^" : "(`|^    )") "make [a-z][a-z0-9-]*", found); i; i--) {
        sub(/.*make /, "", found[i])
        if (!(found[i] in targets)) complain(here, "make has no target " found[i])
    }
}

fenced { next }

/^#+ / { anchors[FILENAME "#" anchor_of($0)] = 1 }

{
    for (i = find_all($0, "\\]\\([^):]+\\)", found); i; i--) {
        link = resolve(substr(found[i], 3, length(found[i]) - 3))
        links[link] = here
        if (FILENAME == "README.md") listed[link] = 1
    }
}

END {
    for (link in links)
        if (link ~ /#/ ? !(link in anchors) : system("test -e '" link "'")) complain(links[link], "there is no " link)
    for (page in pages)
        if (page ~ /^docs\// && !(page in listed)) complain("README.md", "nothing links to " page)
    exit failed
}
