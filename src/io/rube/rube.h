// The parts of the reader of R.U.B.E. exports. They aim at the motion that Box2D 2.3 gives the same file.
#ifndef SKUA_IO_RUBE_H
#define SKUA_IO_RUBE_H

#include "io/loader/loader.h"

void sk_rube_add_fixtures(loader *loader, const json_value *list, skua_body body);
void sk_rube_add_joints(loader *loader, const json_value *list);

#endif
