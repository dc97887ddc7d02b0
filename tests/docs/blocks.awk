# Finds the blocks of Markdown pages, and calls take_block(page, line, kind, text), which another file defines. The kind
# is a fenced block's language, or "indented".

function start_block(kind) {
    block_page = FILENAME
    block_line = FNR
    block_kind = kind
    block_text = ""
}

function end_block() {
    if (block_page) take_block(block_page, block_line, block_kind, block_text)
    block_page = fenced = ""
}

FNR == 1 { end_block() }

FILENAME ~ /\.md$/ {
    if ($1 ~ /^(```|~~~)/) {
        opens = !fenced
        end_block()
        if (opens) start_block(substr($1, 4))
        fenced = opens
    } else if (fenced) {
        block_text = block_text $0 "\n"
    } else if (/^(    |\t)/ && (block_page || after_blank)) {
        if (!block_page) start_block("indented")
        sub(/^(    |\t)/, "")
        block_text = block_text $0 "\n"
    } else {
        end_block()
    }
    after_blank = NF == 0
}

END { end_block() }
