// Writing a picture as SVG. Call these in the order in which they are declared: each paints over the last.
#ifndef SKUA_CLI_SVG_H
#define SKUA_CLI_SVG_H

#include "framing.h"
#include "text.h"

typedef struct svg {
    text text;
    frame frame;
} svg;

// Says whether a file that starts with this text is a picture that the command drew.
bool svg_is_own(const char *head);

void svg_begin(svg *svg, const char *title);
void svg_grid(svg *svg);
void svg_trails(svg *svg, const trails *trails);
void svg_figures(svg *svg, const skua_drawing *drawing);
void svg_label(svg *svg, skua_vec2 point, const char *words);

// The title and a note in the top corner, and a scale bar in the bottom one.
void svg_caption(svg *svg, const char *title, const char *note);
void svg_end(svg *svg);

#endif
