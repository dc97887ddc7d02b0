// Skua, a deterministic 2D physics engine. This header includes all the others.
#ifndef SKUA_SKUA_H
#define SKUA_SKUA_H

#include "ballistics.h"
#include "base.h"
#include "body.h"
#include "character.h"
#include "clock.h"
#include "draw.h"
#include "event.h"
#include "flight.h"
#include "fluid.h"
#include "game.h"
#include "generator.h"
#include "history.h"
#include "joint.h"
#include "net.h"
#include "query.h"
#include "random.h"
#include "replay.h"
#include "save.h"
#include "scene.h"
#include "shape.h"
#include "soft.h"
#include "tilemap.h"
#include "world.h"

#endif
