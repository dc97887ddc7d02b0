// Rooms of the platformer, whose levels are compiled into the server. A build without skua::maps has none.
#ifndef SKUA_SERVER_PLATFORMER_ROOMS_H
#define SKUA_SERVER_PLATFORMER_ROOMS_H

#include <skua/server.h>

skua_hosted_game hosted_platformer(void);

#endif
