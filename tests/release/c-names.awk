# Usage: awk -f c-names.awk HEADER...
#
# Lists what the public headers declare, one to a line:
#   function NAME
#   field STRUCT NAME DECLARED_TYPE
#   value NAME NUMBER
#   macro NAME

function add_fields(struct, body,    declarations, count, i, names, n, j, type, name) {
    count = split(body, declarations, ";")
    for (i = 1; i < count; i++) {
        sub(/^ +/, "", declarations[i])
        if (match(declarations[i], /\(\*[a-z_0-9]+\)/)) {
            print "field", struct, substr(declarations[i], RSTART + 2, RLENGTH - 3), "function"
            continue
        }
        n = split(declarations[i], names, ",")
        type = names[1]
        sub(/ \**[a-z_0-9]+(\[.*)?$/, "", type)
        names[1] = substr(names[1], length(type) + 1)
        for (j = 1; j <= n; j++) {
            match(names[j], /[a-z_0-9]+/)
            name = substr(names[j], RSTART, RLENGTH)
            sub(/ *[a-z_0-9]+/, "", names[j]) # what is left is a star or an array's length
            print "field", struct, name, type names[j]
        }
    }
}

function add_values(body,    values, count, i) {
    count = split(body, values, ",")
    for (i = 1; i <= count; i++) {
        gsub(/ /, "", values[i])
        sub(/=/, " ", values[i])
        if (values[i] != "") print "value", values[i]
    }
}

{ sub(/\/\/.*/, "") }

# Include guards have no value, and SKUA_LINKAGE is not for programs to use.
$1 == "#define" && NF > 2 && $2 != "SKUA_LINKAGE" && !seen[$2]++ { print "macro", $2 }
/^#/ { next }

{
    statement = statement " " $0
    gsub(/ +/, " ", statement)
    if (statement !~ /; *$/ || (statement ~ /[{]/ && statement !~ /[}]/)) next
    split(statement, part, /[{}]/)
    split(part[1], word, " ")
    if (word[2] == "struct" && statement ~ /[{]/) add_fields(word[3], part[2])
    if (word[2] == "enum") add_values(part[2])
    if (word[1] == "SKUA_API" && match(statement, /skua_[a-z_0-9]+\(/))
        print "function", substr(statement, RSTART, RLENGTH - 1)
    statement = ""
}
